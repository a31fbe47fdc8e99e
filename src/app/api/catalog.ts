// The command line reaches the reducer only through this layer.
export {
  languageNames,
  learntLanguages,
  passCatalog,
  profileCatalog,
  profileNamed,
} from "../../search/catalog.ts";
