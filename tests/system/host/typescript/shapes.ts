// Generated from the games' Rust types by `parlor types`. Do not edit.

export type AllSettings = {
  /** @deprecated */
  fast: boolean;
  /**
   * Rounds
   *
   * How many to play.
   * @default "*\/"
   */
  rounds?: string | null;
};

export type AllAction = { Lay: AllActionPile } | { Point: AllPoint };

export type AllActionCard = string;

/** It reads the same as the action's, but holds another `Card`. */
export type AllActionPile = AllActionCard[];

export type AllPoint = { x: number };

/**
 * A comment that holds *\/ and
 *
 * two paragraphs.
 */
export type AllView = {
  adjacent: AllAdjacent[];
  containers: AllContainers;
  earlier: AllView | null;
  external: AllExternal[];
  flattened: AllFlattened[];
  /** Its name is also that of a whole schema. */
  history: AllViewAction[];
  internal: AllInternal[];
  odd: AllOddNäme141;
  open: AllOpen;
  open_variants: AllOpenVariants;
  pile: AllViewPile;
  tree: AllTree;
  untagged: AllUntagged[];
};

export type AllViewAction = { Lay: AllPile2 } | { Point: AllPoint };

export type AllAdjacent =
  | { t: "Unit" }
  | { c: [number, boolean]; t: "Tuple" }
  | { c: { count: number }; t: "Struct" };

export type AllViewCard = { rank: number };

export type AllCard2 = string;

export type AllColour = "Red" | "Black";

export type AllContainers = {
  absent?: number | null;
  anything: unknown;
  board: (boolean | null)[][];
  by_colour: { Black?: number; Red?: number };
  by_name: { [key: string]: number[] };
  by_number: { [key: string]: AllPoint };
  letter: string;
  none: [];
  pair: [number | null, number | null];
  result: AllResultOfUint8OrString;
  tuple: [number, AllColour | null, [string]];
  unit: null;
};

export type AllEmpty = object;

export type AllExternal =
  | "Unit"
  /** One with a comment. */
  | "Told"
  | { Newtype: number }
  | { Tuple: [number, string] }
  | { Struct: { count: number } };

export type AllFlattened = { own: boolean; x: number } & (
  | { t: "Unit" }
  | { c: [number, boolean]; t: "Tuple" }
  | { c: { count: number }; t: "Struct" }) & ({ Left: number } | { Right: string } | {});

export type AllInternal =
  | { type: "just-unit" }
  | { type: "newtype" } & AllPoint
  | { type: "empty" } & AllEmpty
  | { type: "map"; [key: string]: number | "map" }
  | { count: number; type: "struct" };

export type AllOpen = {
  flag?: boolean | null;
  name: string;
  [key: string]: number | boolean | null | string | undefined;
};

export type AllOpenVariants = { [key: string]: unknown } & ({ Left: number } | { Right: string });

/** It reads the same as the action's, but holds another `Card`. */
export type AllViewPile = AllViewCard[];

/** It reads the same as the action's, but holds another `Card`. */
export type AllPile2 = AllCard2[];

export type AllResultOfUint8OrString = { Ok: number } | { Err: string };

export type AllTree = { branches: { [key: string]: AllTree } };

export type AllUntagged = null | number | AllColour | { count: number };

export type AllOddNäme141 = {
  "": number;
  $ref: number;
  "1st": number;
  "größe": number;
  "kebab-case": number;
  "say \"hi\"\\\n": number;
  type: number;
};

export const actions: AllAction[] = [{"Lay":["QS"]},{"Point":{"x":1}}];

export const view: AllView = {"adjacent":[{"t":"Unit"},{"c":[1,true],"t":"Tuple"},{"c":{"count":1},"t":"Struct"}],"containers":{"anything":[1,{"a":null}],"board":[[null,null,true,null,null],[null,null,true,null,null],[null,null,true,null,null],[null,null,true,null,null],[null,null,true,null,null]],"by_colour":{"Black":1},"by_name":{"a":[1]},"by_number":{"7":{"x":-1}},"letter":"a","none":[],"pair":[1,null],"result":{"Ok":1},"tuple":[1,null,["a"]],"unit":null},"earlier":null,"external":["Unit","Told",{"Newtype":1},{"Tuple":[1,"a"]},{"Struct":{"count":1}}],"flattened":[{"own":true,"t":"Unit","x":-1},{"Left":1,"c":[1,true],"own":true,"t":"Tuple","x":-1}],"history":[{"Lay":["QS"]},{"Point":{"x":1}}],"internal":[{"type":"just-unit"},{"type":"newtype","x":-1},{"type":"empty"},{"a":1,"type":"map"},{"count":1,"type":"struct"}],"odd":{"":0,"$ref":0,"1st":0,"größe":0,"kebab-case":0,"say \"hi\"\\\n":0,"type":0},"open":{"a":1,"name":"a"},"open_variants":{"Right":"a","b":true},"pile":[{"rank":1}],"tree":{"branches":{"a":{"branches":{}}}},"untagged":[null,0.5,"Red",{"count":1}]};
