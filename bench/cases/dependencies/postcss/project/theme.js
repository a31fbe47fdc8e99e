module.exports = (colors) => ({
  postcssPlugin: "theme",
  Once(root) {
    root.walkDecls("theme", (decl) => {
      decl.parent.append({ prop: "color", value: colors[decl.value] });
      decl.remove();
    });
  },
});
