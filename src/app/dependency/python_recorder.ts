import { KEPT_STEPS, RECORDING_MARK, ROOM } from "./recording.ts";

/**
 * Runs in the user's program. `mbr_record.compile` rewrites a file of theirs so that each call,
 * member, subscript and operator passes through the recorder, which knows by identity the objects
 * that came from a dependency. Plain data is spelt out wherever it goes in.
 */
export const PYTHON_RECORDER = String.raw`
import ast, atexit, builtins, functools, inspect, io, json, os, re, sys, textwrap, types
here = os.getcwd() + os.sep
known, members, sources, first, last = {}, {}, {}, [], []
ids, room, failing, error = 0, 0, None, None
DATA = (type(None), bool, int, float, complex, str, bytes, bytearray, list, tuple, dict, set, frozenset)
CHANGES = (".append", ".extend", ".insert", ".add", ".update", ".setdefault", ".remove", ".clear")
SIGNS = dict(Add="+", Sub="-", Mult="*", Div="/", FloorDiv="//", Mod="%", Pow="**", MatMult="@",
             BitOr="|", BitAnd="&", BitXor="^", LShift="<<", RShift=">>")

def next_id():
    global ids
    ids += 1
    return ids

@functools.lru_cache(None)
def is_installed(module):
    return bool(re.search("(site|dist)-packages", getattr(sys.modules.get(module), "__file__", "") or ""))

def is_foreign(v):
    if type(v) in DATA: return False
    if id(v) in known: return True
    if isinstance(v, types.ModuleType): return is_installed(v.__name__)
    if inspect.isroutine(v):
        owner = getattr(v, "__self__", None)
        return is_foreign(owner) if owner is not None else is_installed(getattr(v, "__module__", None))
    return any(is_installed(c.__module__) for c in (v if isinstance(v, type) else type(v)).__mro__)

def track(v, code, depth=2):
    if type(v) in (list, tuple, dict):
        for key in list(v if type(v) is dict else range(len(v)))[:200 if depth else 0]:
            if type(key) in (int, str): track(v[key], code + ["[", {"value": ascii(key)}, "]"], depth - 1)
    elif type(v) not in DATA and not isinstance(v, (types.ModuleType, type)) and source_of(v) is None:
        known.setdefault(id(v), (v, code))
        if len(known) > 100000:
            for key in list(known)[5000:-5000]: del known[key]
    return v

def source_of(v):
    if isinstance(v, type): return sources.get((v.__module__, v.__name__))
    if type(v) is types.FunctionType: return sources.get((v.__code__.co_filename, v.__code__.co_firstlineno))

def public(v):
    if isinstance(v, types.ModuleType): return [{"module": v.__name__}]
    home = getattr(v, "__module__", None) or type(v).__module__
    if home == "builtins" and getattr(builtins, getattr(v, "__name__", ""), None) is v: return [v.__name__]
    root = home.split(".")[0].lstrip("_")
    if root in own_modules(): return None
    names = [m for m in list(sys.modules) if m.split(".")[0] == root]
    for module in sorted(names, key=lambda m: ("._" in m, m.count("."), m)):
        for name, other in list(vars(sys.modules[module]).items()):
            if other is v and name[0] != "_": return [{"module": module, "member": name}]

def own_modules():
    return {str(place).split(".")[0] for place, name in sources if type(name) is str}

def listed(codes):
    return [part for at, code in enumerate(codes) for part in [", "][:at] + code]

def definition(v, path):
    text, defines, names = source_of(v)
    outer = dict(vars(sys.modules.get(v.__module__, builtins)))
    if not isinstance(v, type): outer.update(inspect.getclosurevars(v).nonlocals)
    needs = [[name, spell(outer[name], path)] for name in names if name in outer and outer[name] is not v]
    return [{"text": text, "defines": defines, "needs": needs}]

def spell(v, path=()):
    global room
    t = type(v)
    room -= len(v) + 2 if t in (str, bytes) else 4
    if room < 0 or id(v) in path or len(path) > 200: return ["None"]
    path += (id(v),)
    each = lambda xs: listed(spell(x, path) for x in xs)
    pairs = lambda d: ["{"] + listed(spell(k, path) + [": "] + spell(x, path) for k, x in d.items()) + ["}"]
    if v is None or v is ... or t is bool: return [repr(v)]
    if t is str: return [{"value": ascii(v.replace(here, ""))}]
    if t is float and v - v != 0: return ['float("%r")' % v]
    if t in (int, float, complex, bytes, bytearray, range): return [{"value": ascii(v)}]
    if t is list: return ["["] + each(v) + ["]"]
    if t is tuple: return ["("] + each(v) + [",)" if len(v) == 1 else ")"]
    if t is dict: return pairs(v)
    if t in (set, frozenset): return [t.__name__ + "(["] + each(sorted(v, key=repr)) + ["])"]
    if source_of(v): return definition(v, path)
    if id(v) in known: return known[id(v)][1]
    owner = getattr(v, "__self__", None) if inspect.isroutine(v) else None
    if owner is not None and not isinstance(owner, types.ModuleType):
        return spell(owner, path) + [".", {"name": v.__name__}]
    named = public(v)
    if named: return named
    if isinstance(v, io.IOBase):
        at = v.tell()
        content = v.read()
        v.seek(at)
        return spell(io.StringIO if type(content) is str else io.BytesIO) + ["("] + each([content]) + [")"]
    if t is re.Pattern: return spell(re.compile) + ["("] + each([v.pattern, v.flags]) + [")"]
    if isinstance(v, os.PathLike): return [{"module": "pathlib", "member": "Path"}, "("] + each([str(v)]) + [")"]
    if hasattr(t, "__members__"): return spell(t, path) + [".", {"name": v.name}]
    if t.__module__ == "datetime" and t.__name__ != "timezone":
        return spell(t) + [{"value": "(" + repr(v).partition("(")[2]}]
    if source_of(t) and is_foreign(t) or t.__module__ not in own_modules():
        make, args, *state = v.__reduce__()
        items = [dict(v)] if isinstance(v, dict) and not args else args
        if items and not (state and state[0]) and public(make): return spell(make) + ["("] + each(items) + [")"]
    if isinstance(v, dict): return pairs(v)
    if isinstance(v, (list, tuple)): return spell(list(v), path)
    return [{"module": "types", "member": "SimpleNamespace"}, "(**"] + pairs(vars(v)) + [")"]

def spelt(v):
    try: return spell(v)
    except Exception: return ["None"]

def argument(v, step):
    """The code of an argument, and what the dependency gets in its place."""
    if type(v) is not types.FunctionType or not source_of(v) or inspect.iscoroutinefunction(v): return spelt(v), v
    part = {"callback": next_id(), "result": [], "source": spelt(v)}
    @functools.wraps(v)
    def watched(*args, **keywords):
        global room
        for at, x in enumerate(args): track(x, [{"parameter": at, "of": part["callback"], "owner": step}])
        result = v(*args, **keywords)
        room = ${ROOM.step}
        part["result"] = spelt(result)
        return result
    return [part], watched

def begin():
    global room
    room, step = ${ROOM.step}, {"id": next_id()}
    return step

def keep(step):
    (first if len(first) < ${KEPT_STEPS} else last).append(step)
    del last[:-${KEPT_STEPS}]

def fail(step, raised):
    global failing, error
    # An error that passes through several calls belongs to the innermost.
    if raised is not error: failing, error = step, raised

def perform(step, code, work):
    step["code"] = code
    keep(step)
    try: result = work()
    except BaseException as raised:
        fail(step, raised)
        raise
    if not inspect.iscoroutine(result): return track(result, [{"step": step}])
    step["isAwaited"] = "opensBlock" not in step
    async def awaited():
        try: return track(await result, [{"step": step}])
        except BaseException as raised:
            fail(step, raised)
            raise
    return awaited()

def call(f):
    # Such functions as str and list call their argument's methods.
    is_general = any(f is g for g in (str, repr, list, dict, tuple, len, next, sorted, bytes, int, float))
    is_own = source_of(getattr(f, "__func__", f) if type(f) is types.MethodType else f) and not isinstance(f, type)
    if not is_general and (is_own or not is_foreign(f)): return f
    def recorded(*args, **keywords):
        if is_general and not any(map(is_foreign, args)): return f(*args, **keywords)
        step = begin()
        callee = spelt(f)
        given = [argument(v, step) for v in args]
        named = {name: argument(v, step) for name, v in keywords.items()}
        codes = [code for code, _ in given] + [[{"name": name}, "="] + code for name, (code, _) in named.items()]
        return perform(step, callee + ["("] + listed(codes) + [")"],
                       lambda: f(*[v for _, v in given], **{name: v for name, (_, v) in named.items()}))
    return recorded

def operate(kind, form, work, *operands):
    """In a form, a number stands for that operand."""
    # A plain member, such as a table of filters, is data to read, but a change to it has to be repeated.
    member = members.get(id(operands[0])) if kind == "write" or form[1] in CHANGES else None
    if not member and not any(map(is_foreign, operands if kind == "operator" else operands[:1])):
        return work(*operands)
    step = begin()
    operand = lambda at: member[1] if member and at == 0 else spelt(operands[at])
    code = [part for piece in form for part in (operand(piece) if type(piece) is int else [piece])]
    if kind != "read": return perform(step, code, lambda: work(*operands))
    try: result = work(*operands)
    except BaseException as raised:
        step["code"] = code
        fail(step, raised)
        raise
    if type(result) in (list, dict, set) and len(members) < 10000: members[id(result)] = result, code
    return track(result, code)

def each(items):
    if not is_foreign(items): return items
    def recorded():
        step = begin()
        iterator = perform(step, ["list("] + spelt(items) + [")"], lambda: enumerate(items))
        try:
            for at, item in iterator: yield track(item, [{"step": step}, "[%d]" % at])
        except Exception as raised:
            fail(step, raised)
            raise
    return recorded()

def awaiting(v):
    """For what a dependency gives to await that is no coroutine."""
    if not is_foreign(v): return v
    async def result(): return await v
    return perform(begin(), spelt(v), result)

class Entered:
    def __init__(self, manager): self.manager = manager
    def enter(self, keyword, method):
        step = dict(begin(), opensBlock=True)
        return perform(step, [keyword] + spelt(self.manager), getattr(self.manager, method))
    def __enter__(self): return self.enter("with ", "__enter__")
    def __aenter__(self): return self.enter("async with ", "__aenter__")
    def __exit__(self, *raised): return self.manager.__exit__(*raised)
    def __aexit__(self, *raised): return self.manager.__aexit__(*raised)

def entering(manager):
    return Entered(manager) if is_foreign(manager) else manager

class Rewriter(ast.NodeTransformer):
    def through(self, node, text, *operands):
        made = ast.parse("mbr_record." + text, mode="eval").body
        for inner in ast.walk(made): ast.copy_location(inner, node)
        made.args += operands
        return made
    def visit(self, node):
        # Patterns and annotations are read as syntax.
        if type(node).__name__.startswith("Match") and not hasattr(node, "cases"): return node
        held = {name: vars(node).pop(name) for name in ("annotation", "returns") if name in vars(node)}
        new = super().visit(node)
        vars(node).update(held)
        return new
    def visit_Call(self, node):
        self.generic_visit(node)
        node.func = self.through(node, "call()", node.func)
        return node
    def visit_Attribute(self, node):
        self.generic_visit(node)
        if type(node.ctx) is not ast.Load: return node
        return self.through(node, "operate('read', (0, '.%s'), lambda a: a.%s)" % (node.attr, node.attr), node.value)
    def is_keyed(self, node):
        return type(node) is ast.Subscript and not any(type(n) in (ast.Slice, ast.Starred) for n in ast.walk(node.slice))
    def visit_Subscript(self, node):
        self.generic_visit(node)
        if type(node.ctx) is not ast.Load or not self.is_keyed(node): return node
        return self.through(node, "operate('read', (0, '[', 1, ']'), lambda a, b: a[b])", node.value, node.slice)
    def visit_BinOp(self, node):
        self.generic_visit(node)
        sign = SIGNS[type(node.op).__name__]
        text = "operate('operator', ('(', 0, ' %s ', 1, ')'), lambda a, b: a %s b)" % (sign, sign)
        return self.through(node, text, node.left, node.right)
    def visit_Assign(self, node):
        self.generic_visit(node)
        target = node.targets[0] if len(node.targets) == 1 else None
        if type(target) is ast.Attribute and target.attr[:2] != "__":
            text = "operate('write', (0, '.%s = ', 1), lambda a, b: setattr(a, '%s', b))" % (target.attr, target.attr)
            made = self.through(node, text, target.value, node.value)
        elif self.is_keyed(target):
            text = "operate('write', (0, '[', 1, '] = ', 2), lambda a, b, c: type(a).__setitem__(a, b, c))"
            made = self.through(node, text, target.value, target.slice, node.value)
        else: return node
        return ast.copy_location(ast.Expr(made), node)
    def visit_For(self, node):
        self.generic_visit(node)
        if not getattr(node, "is_async", 0): node.iter = self.through(node.iter, "each()", node.iter)
        return node
    visit_comprehension = visit_For
    def visit_Await(self, node):
        self.generic_visit(node)
        node.value = self.through(node, "awaiting()", node.value)
        return node
    def visit_withitem(self, node):
        self.generic_visit(node)
        node.context_expr = self.through(node.context_expr, "entering()", node.context_expr)
        return node

def compile(source, path, module):
    import importlib.util
    text = importlib.util.decode_source(source)
    tree, lines = ast.parse(text, path), text.split("\n")
    sources[module, ""] = None
    for node in ast.walk(tree):
        if type(node) not in (ast.Lambda, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef): continue
        line = min(n.lineno for n in [node] + getattr(node, "decorator_list", []))
        names = sorted({n.id for n in ast.walk(node) if type(n) is ast.Name} -
                       {n.arg for n in ast.walk(node) if type(n) is ast.arg})
        if type(node) is ast.Lambda: found = ast.get_source_segment(text, node), None, names
        else: found = textwrap.dedent("\n".join(lines[line - 1:node.end_lineno])), node.name, names
        sources.setdefault((module, node.name) if type(node) is ast.ClassDef else (path, line), found)
    return builtins.compile(Rewriter().visit(tree), path, "exec")

@atexit.register
def report():
    steps = {}
    def plain(v):
        if type(v) in (list, tuple): return [plain(x) for x in v]
        if type(v) is not dict: return v
        return {key: add(x) if key in ("step", "owner") else plain(x) for key, x in v.items()}
    def add(step):
        if step["id"] not in steps:
            steps[step["id"]] = ""
            steps[step["id"]] = json.dumps(plain(step), separators=",:")
        return step["id"]
    for step in [failing] * bool(failing) + last[::-1] + first[::-1]:
        if sum(map(len, steps.values())) < ${ROOM.all - 2 * ROOM.step}: add(step)
    main = os.path.abspath(os.path.join(here, sys.argv[0])).replace(here, "")
    line = '${RECORDING_MARK}{"main":%s,"failing":%d,"steps":[%s]}\n' % (
        json.dumps(main), failing["id"] if failing else 0, ",".join(steps.values()))
    with open(os.environ.get("MBR_PROBE") or 2, "a") as out: out.write(line)
`;
