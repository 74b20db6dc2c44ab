const setOf = (words: string) => new Set(words.trim().split(/\s+/));

/** Parts of a name that say nothing of who it is. */
export const PARTICLES = setOf(`
  mr mrs ms miss mx dr prof sir jr sr ii iii the of and de del della der den des di da das dos du la le las los el al
  van von ten ter bin ibn st inc ltd llc gmbh co corp company
`);

export const MONTHS = setOf("jan january march april may june july august");

/** Names that are also everyday English words. */
export const ORDINARY_WORDS = setOf(`
  an do go he her him in ma man me my no on or so to you can per even else
  amber angel art autumn banks bar bell best bill bird black blue bond book box branch bridge brown buck carry case cash
  chance charity chase check child chip church clay cook cost crane cross crystal dale dawn day dear don drew early east
  faith fair field fine fish ford forest fox frank free friend frost gay glass gold good grace grant gray green grey
  guest guy hall hand hard head high hill holder hope house hunt jack job joy just key king knight lake lamb land lane
  large law lead light little long love low major mark max miles min money moon more new nice nick noble north page park
  pat patience pay penny pierce poor pope porter post power price ray read reason rice rich ring rob rock rose rush
  sales sandy sell service sharp ship short silver small smart snow son south spring star still stock stone storm street
  strong sue summer sun swift tan wall ward waters way weeks well wells west white will winter wise wolf wood woods
  worth young customer user admin manager support team test account order refund
`);
