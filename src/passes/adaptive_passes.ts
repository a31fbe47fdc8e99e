import { dropComments } from "./drop_comments.ts";
import { deleteItems } from "./delete_items.ts";
import { dropUnused } from "./drop_unused.ts";
import type { Pass } from "./pass.ts";
import { squeeze } from "./squeeze.ts";

/** The passes of the adaptive strategy. Their order only breaks ties. */
export const ADAPTIVE_PASSES: readonly Pass[] = [dropComments, dropUnused, deleteItems, squeeze];
