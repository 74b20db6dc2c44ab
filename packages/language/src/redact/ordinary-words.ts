const setOf = (words: string) => new Set(words.trim().split(/\s+/));

/** Parts of a name that say nothing of who it is. */
export const PARTICLES = setOf(`
  mr mrs ms miss mx dr prof sir jr sr ii iii the of and de del della der den des di da das dos du la le las los el al
  van von ten ter bin ibn st inc ltd llc gmbh co corp company
`);

export const MONTHS = setOf("jan january march april may june july august");

/** Names that are also everyday English words. One that a reason seldom uses as a word, such as Jack, is left out. */
export const ORDINARY_WORDS = setOf(`
  an do go he her him in ma man me my no on or so to you can per even else
  art autumn banks bar bell best bill bird black blue bond book box branch bridge brown buck carry case cash chance
  charity chase check child chip church clay cook cost cross crystal day dear don early east faith fair field fine
  fish forest free friend frost glass gold good grace grant gray green grey guest guy hall hand hard head high hill
  holder hope house hunt job joy just key king lake lamb land lane large law lead light little long love low major
  mark max miles min money moon more new nice north page park patience pay penny poor post power price read reason
  rice rich ring rock rose rush sales sell service sharp ship short silver small smart snow son south spring star
  still stock stone storm street strong sue summer sun swift tan wall ward waters way weeks well wells west white will
  winter wise wood woods worth young customer user admin manager support team test account order refund
`);

export const TITLES = setOf(`
  mr mrs ms miss mx mister dr prof sir herr herrn frau mme mlle madame monsieur senor senora senhor senhora sr sra srta
  signor signora sig dott dhr mevr mevrouw meneer pani
`);

export const SURNAME_PARTICLES = setOf(
  "de del della der den di da das dos du la le el al van von ten ter bin binti ibn",
);

/** English words that, where a person is meant, are usually that person's given name. */
export const NAMES_THAT_ARE_WORDS = setOf(`
  amber bill bob carol chase chuck cliff dawn don drew faith frank gene grace grant hope jack joy ken mark max miles nick
  pat penny ray rich rob rose ruby sue wade will
`);
