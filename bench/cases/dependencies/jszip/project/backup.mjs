import { pack } from "./archive.mjs";
const notes = ["buy tea", "call Ben"];
const bytes = await pack({ "notes.txt": notes.join("\n"), count: notes.length, "readme.md": "# Backup" });
console.log(bytes.length);
