#include "gallery/changes.hpp"

#include <fmt/core.h>

#include "gallery/application.hpp"

namespace thenar::gallery {
namespace {

void commit(const Session<store::Transaction>& session, const Alongside& alongside) {
  if (alongside) alongside(session);
  session.rows->commit();
}

}  // namespace

Result<Enrollment> enroll(Gallery::Content& gallery, std::string_view id, std::span<const Template> samples,
                          const EnrollOptions& options, const Alongside& alongside) {
  Application application(id, samples, options.allow_duplicate);
  if (auto outcome = application.screen(gallery, options.as, kThoroughSearch)) return *outcome;
  Enrollment enrollment;
  bool replaced = false;
  {
    const auto session = gallery.vault.write();
    Index recent(application.screened());
    const auto change = application.decide(session.view, recent, options.as);
    if (!change) return change.refusal();
    replaced = options.as == EnrollAs::replacement && session.rows->remove(id);
    session.rows->put(session.view.sealer().seal(change->record));
    commit(session, alongside);
    enrollment = {change->record.summary(), change->added};
  }
  if (replaced) gallery.vault.store().purge();
  return enrollment;
}

Person waive(Gallery::Content& gallery, std::string_view id, std::optional<Trait> trait,
             const Alongside& alongside) {
  const auto session = gallery.vault.write();
  Record person = session.view.get(id);
  if (trait && !(person.has(Trait::palm) && person.has(Trait::vein))) {
    throw Error(ErrorCode::trait_mismatch,
                fmt::format("\"{}\" is enrolled with one trait, so none can be waived", id));
  }
  person.waived = trait;
  session.rows->put(session.view.sealer().seal(person));
  commit(session, alongside);
  return person.summary();
}

void remove(Gallery::Content& gallery, std::string_view id, const Alongside& alongside) {
  std::optional<Error> unknown;
  if (const auto session = gallery.vault.write(); session.rows->remove(id)) {
    commit(session, alongside);
  } else {
    unknown = session.view.unknown(id);
  }
  // Also for an unknown id, so that repeating a removal that was interrupted finishes it.
  gallery.vault.store().purge();
  if (unknown) throw Error(*unknown);
}

}  // namespace thenar::gallery
