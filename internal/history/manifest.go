package history

import (
	"context"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"io"
	"strconv"
	"strings"

	"memhook/internal/disk"
	"memhook/internal/memory"
)

// manifestFile caches what the last revision holds, so that finding no change takes no git process.
// Its first line is "FORMAT TIP DIGEST"; then comes "\0NAME\0STAMP BLOB" for each file.
const manifestFile = "memhook-manifest"

type manifest struct {
	tip, digest string
	body        string
}

type entry struct {
	stamp uint64 // 0 when the file must be read again
	blob  string // "" for a file that could not be read and never was
}

// manifest returns the cache if it describes the last revision.
func (r *Repo) manifest() (manifest, bool) {
	text, _ := disk.ReadText(r.file(manifestFile))
	header, body, _ := strings.Cut(text, "\n")
	f := strings.Split(header, " ")
	if len(f) != 3 || f[0] != strconv.Itoa(formatVersion) || f[1] != r.Tip() || !strings.HasSuffix(body, "\x00") {
		return manifest{}, false
	}
	return manifest{f[1], f[2], body}, true
}

// entries returns what the last revision holds, from the cache or else from git.
func (r *Repo) entries(ctx context.Context) (map[string]entry, error) {
	m, ok := r.manifest()
	if !ok {
		return r.tree(ctx, r.Tip())
	}
	fields := records(m.body)
	entries := make(map[string]entry, len(fields)/2)
	for i := 0; i+1 < len(fields); i += 2 {
		key, blob, _ := strings.Cut(fields[i+1], " ")
		stamp, _ := strconv.ParseUint(key, 36, 64)
		entries[fields[i]] = entry{stamp, blob}
	}
	return entries, nil
}

func (r *Repo) tree(ctx context.Context, rev string) (map[string]entry, error) {
	entries := map[string]entry{}
	if rev == "" {
		return entries, nil
	}
	out, err := r.git().run(ctx, "ls-tree", "-r", "-z", rev)
	for _, record := range records(out) {
		info, name, _ := strings.Cut(record, "\t")
		entries[name] = entry{blob: info[strings.LastIndexByte(info, ' ')+1:]}
	}
	return entries, err
}

func (r *Repo) writeManifest(tip, digest string, entries map[string]entry) error {
	data := fmt.Appendf(make([]byte, 0, 100*len(entries)+100), "%d %s %s\n\x00", formatVersion, tip, digest)
	for name, e := range entries {
		data = append(append(data, name...), 0)
		data = append(append(append(strconv.AppendUint(data, e.stamp, 36), ' '), e.blob...), 0)
	}
	return disk.WriteCache(r.file(manifestFile), data)
}

// Holds reports whether a file, as it is on disk, is in the last revision. It starts no git process.
func (r *Repo) Holds(path string) bool {
	m, _ := r.manifest()
	name, _ := r.name(path)
	stamp := disk.StampOf(path).Key()
	return stamp != 0 && strings.Contains(m.body, "\x00"+name+"\x00"+strconv.FormatUint(stamp, 36)+" ")
}

// Digest names the state of a list of files: it changes when any of them does.
func Digest(files []memory.File) string {
	texts := make([]string, 0, len(files)+1)
	var stamps uint64
	for _, f := range files {
		texts, stamps = append(texts, f.Name), stamps*31+f.Stamp.Key()
	}
	return disk.Fingerprint(append(texts, strconv.FormatUint(stamps, 36))...)
}

// blobID is the id that git gives a text.
func blobID(text string) string {
	h := sha1.New()
	_, _ = fmt.Fprintf(h, "blob %d\x00", len(text))
	_, _ = io.WriteString(h, text)
	return hex.EncodeToString(h.Sum(nil))
}
