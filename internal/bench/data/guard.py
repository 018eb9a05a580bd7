"""A plain size check on MEMORY.md, as people write one in Python."""
import json
import os
import sys

tool_input = json.load(sys.stdin).get("tool_input", {})
content = tool_input.get("content", "")
is_index = os.path.basename(tool_input.get("file_path", "")) == "MEMORY.md"
if is_index and (len(content) > 25000 or content.count("\n") > 200):
    reply = {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": "MEMORY.md is too large",
    }
    print(json.dumps({"hookSpecificOutput": reply}, separators=(",", ":")))
