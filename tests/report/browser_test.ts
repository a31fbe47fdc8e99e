import { assertEquals, assertGreater, assertStringIncludes } from "@std/assert";
import { join, toFileUrl } from "@std/path";
import { renderHtml } from "../../src/report/html.ts";
import { hostileSummary, inFolder, installed, run } from "./support.ts";

// The report allows no script, so a host page frames it, narrow and in both schemes, and measures.
const HOST = `<!doctype html>
<iframe src="report.html" width="400" style="color-scheme: light"></iframe>
<iframe src="report.html" width="1200" style="color-scheme: dark"></iframe>
<script>
onload = () => {
  const seen = [...document.querySelectorAll("iframe")].map(({ contentWindow: page }) => {
    const all = (selector) => [...page.document.querySelectorAll(selector)];
    const colours = (selector) => {
      const { color, backgroundColor } = page.getComputedStyle(all(selector)[0]);
      return [color, backgroundColor];
    };
    const { scrollWidth, clientWidth } = page.document.documentElement;
    return {
      colours: [colours("body"), colours("#original .lines mark")],
      overflow: scrollWidth - clientWidth,
      active: all("script, img, a, [src], [href], [onerror]").length,
      sections: all("section").map(({ id }) => id),
      result: all("#result pre")[0].textContent,
      chartWidth: all(".chart .line")[0].getBBox().width,
    };
  });
  document.body.textContent = encodeURIComponent(JSON.stringify(seen));
};
</script>`;

/** Relative luminance, as WCAG defines it. */
function luminance(colour) {
  const [red, green, blue] = colour.match(/\d+/g).map((value) => value / 255)
    .map((value) => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

Deno.test({
  name: "Chromium shows a hostile report as text, legible in light and dark, wide and narrow",
  ignore: !installed("chromium"),
  fn: () =>
    inFolder((folder) => {
      Deno.writeTextFileSync(join(folder, "report.html"), renderHtml(hostileSummary()));
      Deno.writeTextFileSync(join(folder, "host.html"), HOST);
      const { stdout } = run("chromium", [
        "--headless",
        ...Deno.uid() === 0 ? ["--no-sandbox"] : [],
        "--disable-gpu",
        "--disable-background-networking",
        "--disable-component-update",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--allow-file-access-from-files",
        `--user-data-dir=${join(folder, "profile")}`,
        "--dump-dom",
        toFileUrl(join(folder, "host.html")).href,
      ], { env: { HOME: folder } });
      const pages = JSON.parse(decodeURIComponent(/<body>(.*)<\/body>/.exec(stdout)[1]));
      for (const page of pages) {
        assertEquals([page.active, page.overflow], [0, 0]);
        assertEquals(page.sections.join(" "), "result failure original size passes workers others");
        assertStringIncludes(page.result, "</pre><script>alert(1)</script>");
        assertGreater(page.chartWidth, 500);
        for (const pair of page.colours) {
          const [dark, light] = pair.map(luminance).sort((a, b) => a - b);
          assertGreater((light + 0.05) / (dark + 0.05), 4.5);
        }
      }
      assertEquals(pages.map(({ colours }) => luminance(colours[0][1]) > 0.5), [true, false]);
    }),
});
