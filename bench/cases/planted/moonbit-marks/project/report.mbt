///|
fn print_marks(course : Course) -> Unit {
  println(course.title)
  for student in course.students {
    let mark = course.final_mark(student)
    println("  \{student.name}: \{mark} (\{letter(mark)})")
  }
}

///| How many students have marks in each range of ten.
fn histogram(course : Course) -> Array[Int] {
  let buckets = Array::make(10, 0)
  for student in course.students {
    let mark = course.final_mark(student)
    buckets[mark / 10] += 1
  }
  buckets
}

///|
fn print_histogram(course : Course) -> Unit {
  for index, count in histogram(course) {
    if count > 0 {
      let bar = "*".repeat(count)
      println("  \{index * 10}+ \{bar}")
    }
  }
}

///| Those who missed many classes, or did far worse in the exam than at home.
fn needs_a_word(course : Course) -> Array[String] {
  let names = []
  for student in course.students {
    if student.absences > 3 || student.exam + 25 < student.homework_mark() {
      names.push(student.name)
    }
  }
  names
}

///|
fn median_exam(course : Course) -> Int {
  let marks = course.students.map(fn(student) { student.exam })
  marks.sort()
  marks[marks.length() / 2]
}
