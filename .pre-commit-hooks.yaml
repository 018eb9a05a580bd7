- id: memhook-check
  name: memhook check
  description: Lint Claude Code's memory and instruction files.
  entry: memhook check
  language: golang
  # One process reads each store once, however many of its files are staged.
  require_serial: true
  # A store that the config puts elsewhere needs its own `files` in .pre-commit-config.yaml.
  files: |
    (?x)(^|/)(
      (MEMORY|CLAUDE|CLAUDE\.local|AGENTS)\.md
      | (memory|\.claude/rules|\.claude/agent-memory)/.+\.md
      | skills/[^/]+\.md
      | notes/\d{4}-\d\d-\d\d\.md
    )$
