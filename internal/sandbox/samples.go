package sandbox

import (
	"fmt"

	"github.com/tidwall/gjson"
)

// Token returns a made-up GitHub token. It is put together here so that no file holds one.
func Token() string { return "ghp" + "_" + "q7Lr2VxZ9mKd4TbW" + "8nYc3HfJ6sPa1GuE5iOt" }

func jsonString(s string) []byte { return gjson.AppendJSONString(nil, s) }

// PromptRow is the transcript's row for a prompt that a person typed.
func PromptRow(turn, text string) string {
	return fmt.Sprintf(`{"isSidechain":false,"promptId":%s,"type":"user","message":{"role":"user","content":%s},"origin":{"kind":"human"}}`+"\n",
		jsonString(turn), jsonString(text))
}

// ToolRows are the transcript's rows for a tool call on a path or a command, and for its result.
func ToolRows(id, tool, subject, dir string, failed bool) string {
	key := "file_path"
	if tool == "Bash" {
		key = "command"
	}
	return fmt.Sprintf(`{"isSidechain":false,"message":{"role":"assistant","content":[{"type":"tool_use","id":%[1]s,"name":%[2]s,"input":{"%[3]s":%[4]s}}]},"type":"assistant","cwd":%[5]s}`+"\n"+
		`{"isSidechain":false,"type":"user","message":{"role":"user","content":[{"type":"tool_result","tool_use_id":%[1]s,"content":"","is_error":%[6]t}]},"cwd":%[5]s}`+"\n",
		jsonString(id), jsonString(tool), key, jsonString(subject), jsonString(dir), failed)
}
