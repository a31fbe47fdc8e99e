///|
fn main {
  let course = Course::new("Linear algebra", 60)
  course.enrol("Noor", [72, 80, 65, 90], 74, 1)
  course.enrol("Oskar", [88, 91, 79, 95], 52, 0)
  course.enrol("Priya", [100, 100, 93, 100], 100, 0)
  course.enrol("Quinn", [40, 55, 0, 61], 58, 5)
  course.enrol("Rosa", [67, 70, 74, 69], 81, 2)
  print_marks(course)
  println("Median in the exam: \{median_exam(course)}")
  print_histogram(course)
  for name in needs_a_word(course) {
    println("Have a word with \{name}")
  }
}
