import type { TestResult } from "./result.ts";

/** XML 1.0 cannot hold most control characters, even escaped. */
const escaped = (text: string) =>
  text
    .replace(/[^\n\t\P{Cc}]|[\p{Surrogate}\uFFFE\uFFFF]/gu, " ")
    .replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

export const describeFailure = ({ expected, actual }: TestResult) => `expected ${expected}, got ${actual}`;

/** A report in the JUnit XML format, which GitHub Actions, GitLab, Jenkins and CircleCI read. */
export function junitReport(file: string, suite: string, results: readonly TestResult[]) {
  const counts = `tests="${results.length}" failures="${results.filter(({ passed }) => !passed).length}" errors="0"`;
  const cases = results.map((result) => {
    const { id, line, passed, why } = result;
    const name = escaped(id === null ? `line ${line}` : `${id} (line ${line})`);
    const start = `    <testcase name="${name}" classname="${escaped(suite)}" file="${escaped(file)}" line="${line}"`;
    const failure = `<failure message="${escaped(describeFailure(result))}">${escaped(why.join("\n"))}</failure>`;
    return passed ? `${start}/>` : `${start}>\n      ${failure}\n    </testcase>`;
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="overrule test" ${counts}>`,
    `  <testsuite name="${escaped(suite)}" ${counts}>`,
    ...cases,
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}
