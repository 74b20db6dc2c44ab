# A GitHub Actions workflow for a folder of lessons. Save it as .github/workflows/lessons.yml.
# The environments "staging" and "production" each need the variable OVERRULE_URL and the secret OVERRULE_KEY, a key
# that stands for no person: a reviewer's, or an admin's if a push may register or rename.
name: Lessons

on:
  pull_request:
    paths: ["lessons/**"]
  push:
    branches: [main]
    paths: ["lessons/**"]

permissions:
  contents: read

# One push at a time, so that an older commit cannot land after a newer one.
concurrency: lessons-${{ github.ref }}

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22, cache: npm }
      - run: npm ci
      - run: npx --no-install overrule test lessons/cases.jsonl --kind refund --lessons lessons --junit report.xml
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with: { name: lessons-report, path: report.xml }

  # Shows reviewers each change with its replay on staging's history. A fork's pull request gets no key.
  plan:
    if: github.event_name == 'pull_request' && github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    environment: staging
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22, cache: npm }
      - run: npm ci
      - shell: bash
        run: npx --no-install overrule lessons push lessons --dry-run | tee -a "$GITHUB_STEP_SUMMARY"
        env:
          OVERRULE_URL: ${{ vars.OVERRULE_URL }}
          OVERRULE_KEY: ${{ secrets.OVERRULE_KEY }}

  # Whoever merges approves the lessons.
  push:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    strategy:
      max-parallel: 1
      matrix:
        environment: [staging, production]
    environment: ${{ matrix.environment }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22, cache: npm }
      - run: npm ci
      - run: npx --no-install overrule lessons push lessons --as "$GITHUB_ACTOR"
        env:
          OVERRULE_URL: ${{ vars.OVERRULE_URL }}
          OVERRULE_KEY: ${{ secrets.OVERRULE_KEY }}
