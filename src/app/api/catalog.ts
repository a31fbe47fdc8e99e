// The command line reaches the reducer only through this layer.
export { languageNames, learntLanguages, passCatalog } from "../../reducer/catalog.ts";
