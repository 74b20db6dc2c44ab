// What the recipes take as given.
declare const support: import("overrule").Agent;
declare const overrule: import("overrule/server").Overrule;
