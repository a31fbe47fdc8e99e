## Orders the tasks of a small project and finds its critical path.

type
  Priority = enum
    pLow, pNormal, pUrgent

  Task = object
    name: string
    days: int
    priority: Priority
    needs: seq[int]

  Project = ref object
    title: string
    tasks: seq[Task]

  CycleError = object of ValueError

const workWeek = 5

var lookups = 0

proc `$`(t: Task): string =
  result = t.name & " (" & $t.days & "d)"
  if t.priority == pUrgent:
    result.add '!'

proc add(p: Project; name: string; days: int; needs: openArray[int] = [];
         priority = pNormal): int {.discardable.} =
  p.tasks.add Task(name: name, days: days, priority: priority, needs: @needs)
  p.tasks.high

proc task(p: Project; id: int): Task =
  inc lookups
  p.tasks[id]

iterator ready(p: Project; done: seq[bool]): int =
  for id, t in p.tasks:
    block candidate:
      if done[id]:
        break candidate
      for need in t.needs:
        if not done[need]:
          break candidate
      yield id

proc order(p: Project): seq[int] =
  var done = newSeq[bool](p.tasks.len)
  while result.len < p.tasks.len:
    var best = -1
    for id in p.ready(done):
      if best < 0 or p.tasks[id].priority > p.tasks[best].priority:
        best = id
    if best < 0:
      raise newException(CycleError, "tasks wait for each other")
    done[best] = true
    result.add best

#[ A task can't start before the slowest
   of those that it needs has finished. ]#
proc finish(p: Project; id: int): int =
  let t = p.task(id)
  for need in t.needs:
    result = max(result, p.finish(need))
  result += t.days

func duration(p: Project): int =
  for id in 0 ..< p.tasks.len:
    result = max(result, p.finish(id))

func describe(days: int): string =
  case days
  of 0: "no time"
  of 1 .. workWeek: $days & " days"
  else: $(days div workWeek) & " weeks and " & $(days mod workWeek) & " days"

template section(title: string; body: untyped) =
  echo "-- ", title
  body

when isMainModule:
  let shed = Project(title: "Garden shed")
  let
    plans = shed.add("draw plans", 2)
    base = shed.add("pour base", 4, [plans], pUrgent)
    wood = shed.add("order timber", 6, [plans])
    walls = shed.add("raise walls", 3, [base, wood])
  shed.add("paint", 1, [walls], pLow)

  section shed.title:
    try:
      for id in shed.order:
        echo shed.task(id)
      echo "takes ", describe(shed.duration)
    except CycleError as e:
      echo "can't plan: ", e.msg
