# `goreleaser release --snapshot --clean` builds the archives into dist/.
version: 2
project_name: memhook

builds:
  - main: ./cmd/memhook
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X memhook/internal/cli.version={{.Version}}"]
    mod_timestamp: "{{.CommitTimestamp}}"
    hooks:
      # For each target, since they link different modules, and dist/ must be empty until the builds begin.
      post:
        - bash scripts/notices "{{.Path}}" dist/extras/{{.Os}}_{{.Arch}}/THIRD_PARTY_NOTICES.txt
        - bash scripts/completions dist/extras/{{.Os}}_{{.Arch}}/completions

archives:
  - name_template: "{{.ProjectName}}_{{.Version}}_{{.Os}}_{{.Arch}}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - README.ja.md
      - CHANGELOG.md
      - settings.example.json
      - docs
      - src: dist/extras/{{.Os}}_{{.Arch}}/THIRD_PARTY_NOTICES.txt
        strip_parent: true
      - src: dist/extras/{{.Os}}_{{.Arch}}/completions/*
        dst: completions
        strip_parent: true

checksum:
  name_template: checksums.txt

changelog:
  disable: true

# There is no public home to publish to.
release:
  disable: true
