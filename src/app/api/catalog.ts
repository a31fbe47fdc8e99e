// The command line reaches the reducer only through this layer.
export { languageNames, passCatalog } from "../../reducer/catalog.ts";
