# Written by `jobmonitor init --github`. The database is kept, encrypted with the secret
# JOBMONITOR_KEY, in the one commit of the branch jobmonitor-state.
name: jobmonitor

on:
  schedule:
    # Daily, in UTC. If you run it more often, take out --flush-digests below.
    - cron: "<%= minute %> 6 * * *"
  workflow_dispatch:
    inputs:
      start_again:
        description: Discard the database, and take a new baseline without alerts
        type: boolean
        default: false

permissions:
  contents: write

concurrency:
  group: jobmonitor
  cancel-in-progress: false

defaults:
  run:
    shell: bash

env:
  CONFIG: <%= config %>
  GIT_AUTHOR_NAME: jobmonitor
  GIT_AUTHOR_EMAIL: jobmonitor@localhost
  GIT_COMMITTER_NAME: jobmonitor
  GIT_COMMITTER_EMAIL: jobmonitor@localhost

jobs:
  watch:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Check the secrets
        env:
          JOBMONITOR_KEY: ${{ secrets.JOBMONITOR_KEY }}
<% for name in variables %>
          <%= name %>: ${{ secrets.<%= name %> }}
<% endfor %>
        run: |
          names=(<%= (["JOBMONITOR_KEY"] + variables) | join(" ") %>)
          for name in "${names[@]}"; do
            if [[ -z ${!name} ]]; then
              echo "::error::Add the secret $name under Settings, Secrets and variables, Actions."
              exit 2
            fi
          done
          if ((${#JOBMONITOR_KEY} < 20)); then
            echo "::error::JOBMONITOR_KEY must be 20 random characters or more."
            exit 2
          fi

      - name: Install
        timeout-minutes: 10
        env:
          PACKAGE: <%= package %>
        run: |
          if [[ -z $PACKAGE ]]; then
            echo "::error::Set the variable JOBMONITOR_PACKAGE to git+ and jobmonitor's git URL."
            exit 2
          fi
          python -m pip install --quiet "jobmonitor<%= extras %> @ $PACKAGE"

      - name: Restore the database
        id: restore
        env:
          JOBMONITOR_KEY: ${{ secrets.JOBMONITOR_KEY }}
          START_AGAIN: ${{ inputs.start_again }}
        run: |
          echo "JOBMONITOR_DATABASE=$RUNNER_TEMP/jobmonitor.db" >>"$GITHUB_ENV"
          saved=$(git ls-remote origin refs/heads/jobmonitor-state | cut -f1)
          # This tag tells a lost database from a first run.
          began=$(git ls-remote origin refs/tags/jobmonitor-began | cut -f1)
          printf 'SAVED=%s\nBEGAN=%s\n' "$saved" "$began" >>"$GITHUB_ENV"
          if [[ $START_AGAIN == true || -z $saved$began ]]; then
            echo "::warning::This run takes a baseline. New jobs alert from the next run on."
            echo "BASELINE=true" >>"$GITHUB_ENV"
            exit
          fi
          if [[ -z $saved ]]; then
            echo "::error::The branch jobmonitor-state is gone. Restore it, or run with start_again."
            exit 2
          fi
          git fetch --quiet --depth 1 origin refs/heads/jobmonitor-state
          git archive FETCH_HEAD | tar -xOf - >"$RUNNER_TEMP/saved.gpg"
          if ! gpg --batch --quiet --no-symkey-cache --passphrase-fd 3 3<<<"$JOBMONITOR_KEY" \
            --output "$RUNNER_TEMP/jobmonitor.db" --decrypt "$RUNNER_TEMP/saved.gpg"; then
            echo "::error::JOBMONITOR_KEY does not open the database. Restore it, or run with start_again."
            exit 2
          fi

      - name: Crawl and send
        timeout-minutes: 60
<% if variables %>
        env:
<% for name in variables %>
          <%= name %>: ${{ secrets.<%= name %> }}
<% endfor %>
<% endif %>
        run: |
          options=(--flush-digests)
          [[ -n $BASELINE ]] || options+=(--existing)
          code=0
          jobmonitor --config "$CONFIG" run "${options[@]}" || code=$?
          if ((code == 3)); then
            echo "::warning::A source could not be read. Your channels are told if that lasts."
          fi
          # A 3 may hide a 4, and a channel that is resting must not wait until tomorrow.
          if ((code == 3 || code == 4)); then
            code=0
            jobmonitor --config "$CONFIG" send --now || code=$?
          fi
          echo "CRAWLED=$code" >>"$GITHUB_ENV"
          exit "$code"

      - name: Save the database
        if: always() && steps.restore.outcome == 'success'
        env:
          JOBMONITOR_KEY: ${{ secrets.JOBMONITOR_KEY }}
        run: |
          [[ -s $JOBMONITOR_DATABASE ]] || exit 0
          mkdir "$RUNNER_TEMP/parts"
          (
            cd "$RUNNER_TEMP"
            jobmonitor prune
            jobmonitor backup copy.db
            # In parts, because GitHub takes no file over 100 MB.
            gpg --batch --quiet --no-symkey-cache --passphrase-fd 3 3<<<"$JOBMONITOR_KEY" \
              --symmetric --cipher-algo AES256 --output - copy.db |
              split -b 45m - parts/jobmonitor.db.gpg.
          )
          export GIT_INDEX_FILE=$RUNNER_TEMP/index
          git --work-tree "$RUNNER_TEMP/parts" add --all --force
          # With no parent, so that old copies do not pile up.
          commit=$(git commit-tree -m "Save the database" "$(git write-tree)")
          refs=("$commit:refs/heads/jobmonitor-state")
          if [[ -z $BEGAN ]]; then
            empty=$(git commit-tree -m "Begin to watch" "$(git mktree </dev/null)")
            refs+=("$empty:refs/tags/jobmonitor-began")
          fi
          for pause in 10 30 0; do
            git push --quiet --atomic --force-with-lease="jobmonitor-state:$SAVED" origin "${refs[@]}" && exit
            sleep "$pause"
          done
          echo "::error::The database was not saved, so the next run repeats this one's alerts."
          exit 1
<% if publish %>

      - name: Publish the matches
        id: publish
        if: ${{ !cancelled() && (env.CRAWLED == '0' || env.CRAWLED == '4') }}
        env:
          RULE: <%= rule %>
<% for name in variables %>
          <%= name %>: ${{ secrets.<%= name %> }}
<% endfor %>
        run: |
<% if publish == "page" %>
          mkdir "$RUNNER_TEMP/site"
          jobmonitor --config "$CONFIG" export --rule="$RULE" --format html >"$RUNNER_TEMP/site/index.html"
      - id: upload
        if: ${{ !cancelled() && steps.publish.outcome == 'success' }}
        uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
    outputs:
      page: ${{ steps.upload.outcome }}

  page:
    needs: watch
    if: ${{ !cancelled() && needs.watch.outputs.page == 'success' }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
<% else %>
          jobmonitor --config "$CONFIG" export --rule="$RULE" --format markdown >"$RUNNER_TEMP/table.md"
          git pull --quiet --ff-only  # You may have pushed during the crawl.
          python - "$RUNNER_TEMP/table.md" <<'END'
          import pathlib, sys
          start, end = b"<!-- jobmonitor:start -->", b"<!-- jobmonitor:end -->"
          readme = pathlib.Path("README.md")
          text = readme.read_bytes() if readme.exists() else b""
          if start not in text and end not in text:
              text += b"\n" + start + end + b"\n"
          before, _, rest = text.partition(start)
          if end not in rest:
              sys.exit("::error::README.md needs both of jobmonitor's marks, in order, or neither.")
          after = rest[rest.index(end) :]
          # GitHub shows only the first 500 KiB. The latest jobs come first, below two headings.
          lines = pathlib.Path(sys.argv[1]).read_bytes().splitlines(keepends=True)
          size, left_out = len(before) + len(after) + sum(map(len, lines)), 0
          while size > 500_000 and len(lines) > 2:
              size, left_out = size - len(lines.pop()), left_out + 1
          if left_out:
              lines.append(f"\nOlder jobs left out, since GitHub shows no more: {left_out:,}.\n".encode())
          readme.write_bytes(before + start + b"\n\n" + b"".join(lines) + b"\n" + after)
          END
          git add README.md
          if ! git diff --cached --quiet; then
            git commit --quiet -m "Update the table of jobs"
            git push --quiet
          fi
<% endif %>
<% endif %>
