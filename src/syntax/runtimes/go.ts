import type { Runtime } from "../runtime.ts";

const tail = String.raw`
var mbr_counts = map[int]int{}
var mbr_lock mbr_sync.Mutex
var mbr_out = func() *mbr_os.File {
	out, _ := mbr_os.OpenFile(mbr_os.Getenv("MBR_PROBE"), mbr_os.O_WRONLY|mbr_os.O_CREATE|mbr_os.O_APPEND, 0600)
	if out == nil { out = mbr_os.Stderr }
	mbr_fmt.Fprintf(out, "$mark%d \t\n", 0)
	return out
}()
func mbr_note(key int, v interface{}) {
	mbr_lock.Lock()
	defer mbr_lock.Unlock()
	if mbr_counts[key]++; mbr_counts[key] > $most { return }
	text := mbr_fmt.Sprintf("%#v", v)
	if mbr_strings.Contains(text, ")(0x") { text = "" }
	mbr_fmt.Fprintf(mbr_out, "$mark%d %T\t%s\n", key, v, text)
}
`;

export const goRuntime: Runtime = {
  entry: "func main(){$value}",
  bind: "$name:=$value",
  evaluate: "_=$value",
  show: "println($value)",
  placeTakers: "&",
  invalidators: "close Close",
  recorder: {
    head: 'import (mbr_fmt "fmt"; mbr_os "os"; mbr_strings "strings"; mbr_sync "sync")\n',
    opening: /^package\b/,
    tail,
    peek: "mbr_note($key,$value);",
    // A label must stay right before its loop.
    avoids: /^\s*(?!default)\w+:\s*\n.*/,
  },
  noise: /\bmain\./g,
  literals: [
    [/^<nil>\t.*/, "any(nil)"],
    [/^(?:int|string|bool)\t(.+)/, "$1"],
    [/^(\w+)\t([-\d"].*)/, "$1($2)"],
  ],
};
