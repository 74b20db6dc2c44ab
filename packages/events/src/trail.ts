import { MAX_STEPS, type Step } from "@overrule/core";

/** Half of a trace's step limit, to leave room for the person's steps. */
const MAX_TRAIL_STEPS = MAX_STEPS / 2;

/** The steps that lead to a thread's next proposal. Proposals made side by side share the steps before them. */
export function createTrail(onStep?: (step: Step) => void) {
  let steps: Step[] = [];
  /** The steps of each proposal that these led to. */
  let branches: Step[][] = [];

  function startAnew() {
    if (branches.length === 0) return;
    steps = [];
    branches = [];
  }

  return {
    startAnew,

    /** The agent's step begins a new trail. A step replaces one with its id, so typing into a field is one step. */
    add(step: Step) {
      if (step.by === "agent") startAnew();
      for (const list of branches.length > 0 ? branches : [steps]) {
        const earlier = list.findIndex(({ id }) => id === step.id);
        if (earlier !== -1) list.splice(earlier, 1);
        // The oldest step makes room, unless it is the proposal.
        if (list.push(step) > MAX_TRAIL_STEPS) list.splice(list[0]?.type === "proposal" ? 1 : 0, 1);
      }
      onStep?.(step);
    },

    /** The steps of a proposal that begins now. */
    branch(proposal: Step) {
      const branch = [...steps, proposal];
      branches = [...branches.slice(-MAX_TRAIL_STEPS), branch];
      onStep?.(proposal);
      return branch;
    },
  };
}
