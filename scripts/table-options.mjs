/** How the tables in design-refs are parsed. They share rows through anchors, more often than the default allows. */
export const TABLE_OPTIONS = { merge: true, maxAliasCount: 2000 };
