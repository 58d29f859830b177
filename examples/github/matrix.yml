# Each model x condition x shard is a job, and one report joins them. Copy to .github/workflows/.
# requirements.txt must name pytest-longwof, by a git URL or a path.
name: longwof
on: workflow_dispatch
permissions:
  contents: read

jobs:
  run:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        model: [openai/gpt-5, anthropic/claude-sonnet-4-5]
        condition: [no_context, with_skill, with_gene]
        shard: [1/4, 2/4, 3/4, 4/4]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt
      - name: Install the sandbox, and let it make namespaces
        run: |
          sudo apt-get update -q && sudo apt-get install -y -q bubblewrap
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Take up an earlier attempt, so that a rerun buys only what is missing
        uses: actions/cache/restore@v4
        with:
          path: run
          key: longwof-${{ github.run_id }}-${{ strategy.job-index }}-${{ github.run_attempt }}
          restore-keys: longwof-${{ github.run_id }}-${{ strategy.job-index }}-
      - name: Run; only an unscored trial fails the job
        env:
          MODEL: ${{ matrix.model }}
          CONDITION: ${{ matrix.condition }}
          SHARD: ${{ matrix.shard }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: >
          pytest -n auto --longwof-model "$MODEL" --condition "$CONDITION" --longwof-shard "$SHARD"
          --longwof-run=run --longwof-budget-usd 10 --longwof-min-pass-rate 0
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: run
          key: longwof-${{ github.run_id }}-${{ strategy.job-index }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: run-${{ strategy.job-index }}
          path: run
          overwrite: true

  report:
    needs: run
    if: always()
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt
      - uses: actions/download-artifact@v5
        with:
          pattern: run-*
          path: runs
      - run: >
          longwof report runs/* --json report/report.json --html report/report.html
          --markdown "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: report
          overwrite: true
