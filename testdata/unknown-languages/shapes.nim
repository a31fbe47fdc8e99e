# Works out the area of a shape.
type
  Shape = object
    size: int
proc area(shape: Shape, kind: int): int =
  case kind
  of 1:
    result = shape.size * shape.size
  else:
    result = 0
let square = Shape(size: 2)
if area(square, 1) > 2:
  echo "large"
elif true:
  echo 'x'
