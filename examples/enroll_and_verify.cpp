// Enrols one palm under an id, then checks another picture against that person.
#include <array>
#include <iostream>
#include <thenar/gallery.hpp>

int refuse(const thenar::Refusal& refusal) {
  std::cout << "refused: " << refusal.advice << '\n';
  return 3;
}

int main(int argc, char** argv) try {
  using namespace thenar;
  if (argc != 6) throw std::invalid_argument("usage: enroll_and_verify GALLERY KEY ID FIRST.jpg SECOND.jpg");
  Gallery gallery = Gallery::open_or_create(argv[1], argv[2]);

  const Result<Template> sample = Template::from_file(argv[4], Trait::palm);
  if (!sample) return refuse(sample.refusal());
  const Result<Enrollment> enrolled = gallery.enroll(argv[3], std::array{*sample});
  if (!enrolled) return refuse(enrolled.refusal());

  const Result<Template> probe = Template::from_file(argv[5], Trait::palm);
  if (!probe) return refuse(probe.refusal());
  const Comparison verdict = gallery.verify(argv[3], std::array{*probe});
  std::cout << (verdict.match ? "match" : "no match") << ": score " << verdict.score.value << '\n';
  return verdict.match ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
