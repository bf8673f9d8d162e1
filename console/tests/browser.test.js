// The cases share one browser, which takes longer to start than most of them take to run.

import { after } from "node:test";
import camera from "./camera.cases.js";
import gallery from "./gallery.cases.js";
import kiosk from "./kiosk.cases.js";
import { startRig } from "./rig.js";
import session from "./session.cases.js";

const rig = await startRig();
after(() => rig.close());
for (const declare of [session, gallery, camera, kiosk]) declare(rig);
