dnl Greets each of its arguments.
define(`greet', `Hello, $1!')dnl
define(`each', `ifelse(`$1', `', `',
  `greet(`$1') each(shift($@))')')dnl
each(`ann', `bob')
