package claude

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	gtext "github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// inlineDiscount scales the charge for a piece of inline markup, which may look at its whole block but seldom does.
const inlineDiscount = 8

// parseForImports parses text, which has LF endings, down to the inline markup of the blocks that hold an @.
func parseForImports(text string) ast.Node {
	d := &dialect{text: text, stop: len(text)}
	meter := &inlineMeter{dialect: dialect{text: text}}
	var inlines []util.PrioritizedValue[parser.InlineParser]
	for i, p := range []parser.InlineParser{
		parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewAutoLinkParser(),
		parser.NewRawHTMLParser(), parser.NewEmphasisParser(),
	} {
		inlines = append(inlines, util.Prioritized[parser.InlineParser](meteredInline{p, meter}, i))
	}
	return d.parse(parser.WithInlineParsers(inlines...),
		parser.WithParagraphTransformers(util.Prioritized[parser.ParagraphTransformer](meter, 0)))
}

// inlineMeter has steps of its own. When they run out, markup is read as plain text.
type inlineMeter struct {
	dialect
	block ast.Node
	size  int
	hasAt bool
}

// Transform takes the link definitions out of a paragraph.
func (m *inlineMeter) Transform(node *ast.Paragraph, reader gtext.Reader, pc parser.Context) {
	// goldmark goes over the paragraph again for each of its lines.
	if all := sourceOf(node); strings.HasPrefix(m.text[all.start:], "[") &&
		m.spend((all.end-all.start)/inlineDiscount*min(len(node.Source()), maxSteps)) {
		parser.LinkReferenceParagraphTransformer.Transform(node, reader, pc)
	}
}

type meteredInline struct {
	parser.InlineParser
	meter *inlineMeter
}

func (p meteredInline) Parse(parent ast.Node, reader gtext.Reader, pc parser.Context) ast.Node {
	m := p.meter
	if m.block != parent {
		all := sourceOf(parent)
		m.block, m.size, m.hasAt = parent, all.end-all.start, strings.Contains(m.text[all.start:all.end], "@")
	}
	if !m.hasAt || !m.spend(m.size/inlineDiscount) {
		return nil
	}
	return p.InlineParser.Parse(parent, reader, pc)
}

func (p meteredInline) CloseBlock(parent ast.Node, reader gtext.Reader, pc parser.Context) {
	if closer, ok := p.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, reader, pc)
	}
}

// sourceOf spans the lines of a paragraph or a heading.
func sourceOf(node ast.Node) span {
	block, ok := node.(ast.BlockNode)
	if !ok || len(block.Source()) == 0 {
		return span{}
	}
	lines := block.Source()
	return span{lines[0].Start, lines[len(lines)-1].Stop}
}
