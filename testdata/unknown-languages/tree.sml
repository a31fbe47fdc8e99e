(* The size of a tree. *)
datatype 'a tree = Leaf
                 | Node of 'a tree * 'a tree

fun size Leaf = 0
  | size (Node (left, right)) =
    let
      val a = size left
      val b = size right
    in
      a + b
    end

structure Show = struct
  fun name tree =
    case tree of
        Leaf => "leaf"
      | Node _ => "node"
end
