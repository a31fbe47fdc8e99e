///|
struct Student {
  name : String
  homework : Array[Int]
  exam : Int
  absences : Int
}

///|
struct Course {
  title : String
  students : Array[Student]
  exam_percent : Int
}

///|
fn Course::new(title : String, exam_percent : Int) -> Course {
  { title, students: [], exam_percent }
}

///|
fn Course::enrol(
  self : Course,
  name : String,
  homework : Array[Int],
  exam : Int,
  absences : Int
) -> Unit {
  self.students.push({ name, homework, exam, absences })
}

///| The mean of the homework, without the worst piece.
fn Student::homework_mark(self : Student) -> Int {
  let marks = self.homework.copy()
  marks.sort()
  let mut sum = 0
  for i in 1..<marks.length() {
    sum += marks[i]
  }
  sum / (marks.length() - 1)
}

///|
fn Course::final_mark(self : Course, student : Student) -> Int {
  let exam = student.exam * self.exam_percent
  let homework = student.homework_mark() * (100 - self.exam_percent)
  (exam + homework) / 100
}

///|
fn letter(mark : Int) -> String {
  if mark >= 85 {
    "A"
  } else if mark >= 70 {
    "B"
  } else if mark >= 55 {
    "C"
  } else {
    "F"
  }
}
