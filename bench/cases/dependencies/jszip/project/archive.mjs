import JSZip from "jszip";
export async function pack(entries) {
  const zip = new JSZip();
  for (const [name, content] of Object.entries(entries)) zip.file(name, content, { comment: "made by backup" });
  return await zip.generateAsync({ type: "uint8array", compression: "DEFLATE" });
}
