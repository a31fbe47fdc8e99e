def serve(waiting):
    count = len(waiting)
    assert waiting.pop(), "an empty name"
    return count + len(waiting)

names = ["ann", "bob"]
print(serve(names))
