(* Plane figures, and a scene that keeps them in layers. *)

signature GEOMETRY =
sig
  type point = real * real
  datatype shape =
      Circle of point * real
    | Rect of {corner : point, width : real, height : real}
    | Polygon of point list
  val area : shape -> real
  val move : point -> shape -> shape
end

structure Geometry : GEOMETRY =
struct
  type point = real * real
  datatype shape =
      Circle of point * real
    | Rect of {corner : point, width : real, height : real}
    | Polygon of point list

  fun cross ((x1, y1) : point, (x2, y2)) = x1 * y2 - x2 * y1

  (* The shoelace formula. *)
  fun area (Circle (_, r)) = Math.pi * r * r
    | area (Rect {width, height, ...}) = width * height
    | area (Polygon []) = 0.0
    | area (Polygon (ps as first :: rest)) =
        let
          val edges = ListPair.zip (ps, rest @ [first])
          val twice = foldl (fn (e, sum) => sum + cross e) 0.0 edges
        in
          abs twice / 2.0
        end

  fun move (dx, dy) shape =
    let
      fun shift (x, y) : point = (x + dx, y + dy)
    in
      case shape of
          Circle (c, r) => Circle (shift c, r)
        | Rect {corner, width, height} =>
            Rect {corner = shift corner, width = width, height = height}
        | Polygon ps => Polygon (map shift ps)
    end
end

structure Scene =
struct
  open Geometry
  exception NoLayer of string

  type layer = {name : string, shapes : shape list}

  local
    fun member x [] = false
      | member x (y :: ys) = x = y orelse member x ys
  in
    fun distinct [] = []
      | distinct (x :: xs) =
          if member x xs then distinct xs else x :: distinct xs
  end

  fun names (layers : layer list) = distinct (map #name layers)

  fun find wanted (layers : layer list) =
    case List.find (fn l => #name l = wanted) layers of
        SOME l => l
      | NONE => raise NoLayer wanted

  fun flatten (layers : layer list) =
    let
      val all = List.concat (map #shapes layers)
    in
      distinct all
    end

  fun ink shapes = foldl op+ 0.0 (map area shapes)
end

val house =
  [ {name = "walls",
     shapes = [Geometry.Rect {corner = (0.0, 0.0), width = 6.0, height = 4.0}]},
    {name = "roof",
     shapes = [Geometry.Polygon [(~0.5, 4.0), (6.5, 4.0), (3.0, 7.0)]]},
    {name = "sky",
     shapes = [Geometry.move (9.0, 8.0) (Geometry.Circle ((0.0, 0.0), 1.5))]} ]

fun report name =
  let
    val total = Scene.ink (#shapes (Scene.find name house))
  in
    print (name ^ ": " ^ Real.fmt (StringCvt.FIX (SOME 2)) total ^ "\n")
  end
  handle Scene.NoLayer n => print ("there's no layer " ^ n ^ "\n")

val () = app report (Scene.names house @ ["garden"])
