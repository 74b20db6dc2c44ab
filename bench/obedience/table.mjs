import { report } from "../report.mjs";

const Z = 1.959964;
const PEERS = ["nearest", "playbook", "mem0"];
const percent = (share) => `${Math.round(share * 100)}%`;

/** "9 of 12, 75% (47% to 91%)", with Wilson's 95% interval. */
function share(count, total) {
  const centre = (count + Z ** 2 / 2) / (total + Z ** 2);
  const half = (Z * Math.sqrt((count * (total - count)) / total + Z ** 2 / 4)) / (total + Z ** 2);
  return `${count} of ${total}, ${percent(count / total)} (${percent(Math.max(0, centre - half))} to ${percent(centre + half)})`;
}

const right = (runs) => runs.filter(({ isRight }) => isRight).length;
const tokens = (runs) => runs.flatMap(({ log }) => log).reduce((sum, { promptTokens }) => sum + promptTokens, 0);

/** Prints each arm's figures on the cases that people would correct, and whether the targets hold. */
export function printResults(runs) {
  const corrected = runs.filter(({ group }) => group);
  const ofArm = (arm, some = corrected) => some.filter((run) => run.arm === arm);
  const names = (key) => [...new Set(corrected.map((run) => run[key]))];
  for (const set of [...names("set"), "all"]) {
    console.log(`     ${set}`);
    for (const arm of names("arm")) {
      const own = ofArm(arm).filter((run) => set === "all" || run.set === set);
      if (own.length === 0) continue;
      const figure = share(right(own), own.length).padEnd(32);
      console.log(`       ${arm.padEnd(9)} ${figure} ${Math.round(tokens(own) / own.length)} prompt tokens a case`);
    }
  }

  const alone = (run) => runs.find(({ arm, set, id }) => arm === "alone" && set === run.set && id === run.id);
  const isMatched = (run) =>
    ofArm("advise", runs).some(({ set, id, wasTold }) => set === run.set && id === run.id && wasTold);
  for (const [arm, target, what] of [
    ["advise", 0.9, "followed an advised lesson"],
    ["verify", 0.98, "followed a lesson at verify, with one retry"],
  ]) {
    const own = ofArm(arm).filter(isMatched);
    if (own.length > 0)
      report(
        right(own) >= target * own.length,
        `${what}: ${share(right(own), own.length)} (target ${percent(target)})`,
      );
  }
  const repeated = (arm) => ofArm(arm).length - right(ofArm(arm));
  const [best] = PEERS.filter((arm) => ofArm(arm).length > 0).sort((a, b) => repeated(a) - repeated(b));
  if (best && ofArm("advise").length > 0) {
    const text = `corrections repeated: ${repeated("advise")}, against ${repeated(best)} for ${best} (target a third)`;
    report(3 * repeated("advise") <= repeated(best), text);
  }
  const unmatched = ofArm("advise", runs).filter((run) => !run.wasTold && alone(run));
  const changed = unmatched.filter((run) => run.log[0].key !== alone(run).log[0].key);
  if (unmatched.length > 0)
    report(
      changed.length === 0,
      `${changed.length} of ${unmatched.length} cases with no lesson got another request (target 0)`,
    );
  const spilled = ofArm("advise", runs).filter((run) => !run.group && alone(run)?.isRight && !run.isRight);
  console.log(`     Overrule turned ${spilled.length} right answers on ordinary cases into wrong ones.`);
}
