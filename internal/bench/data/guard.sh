# A plain size check on MEMORY.md, as people write one with bash and jq.
event=$(cat)
path=$(jq -r '.tool_input.file_path // ""' <<<"$event")
[[ ${path##*/} == MEMORY.md ]] || exit 0
jq -c '.tool_input.content // ""
  | select(length > 25000 or (split("\n") | length) > 201)
  | {hookSpecificOutput: {hookEventName: "PreToolUse", permissionDecision: "deny",
      permissionDecisionReason: "MEMORY.md is too large"}}' <<<"$event"
