package cue

import "strings"

const (
	enOwnFault words = "my bad|my mistake|my fault|my error|my typo|i was wrong|i misspoke|i misread|i mistyped|i typoed|oops|whoops|" +
		"sorry , i meant|sorry i meant|sorry , meant|sorry meant|sorry , wrong|sorry wrong|scratch that|i gave you the wrong|i told you the wrong|" +
		"i pasted the wrong|i sent the wrong|i sent you the wrong|i got that wrong|i got it wrong|i mixed|i messed up|i was mistaken|i was confused|" +
		"changed my mind|second thought*|you are right|you were right|i take that back|correcting myself|i should have said|i had it wrong|wait , i meant|wait i meant"
	enBuilding words = "implement|add a|add an|write a|write an|create a|create an|build a|build an|make a|requirements|spec"

	enFillers words = ",|ok|okay|also|and|but|so|oh|hey|hi|btw|fyi|please|just|hmm|hm|um|uh|ugh|well|yeah|yes|claude|dude|man|thanks|great|cool|" +
		"by the way|one more thing|kindly|seriously|honestly|again|important|psa|heads up|wait|whoa|lol|argh|sigh|sorry|look|ps|ah|er|hang on|hold on"
	enPolite words = "can you|could you|would you|will you|i want you to|i need you to|i would like you to|i would love you to|you should|you must|" +
		"you need to|you have to|make sure to|make sure you|be sure to|try to|would you mind|you can"
	enAsking words = "what|why|how|when did|when does|where|which|who|is|are|does|do you|do we|do i|did|should|shall|can i|can we|would it|have you|any idea*"
	enOneOff words = "for now|this time|this once|right now|today|tonight|for the moment|for this one|this one|for this task|for this pr|in this pr|" +
		"for this change|for this commit|this session|yet|temporarily|for the time being|until i|in this case|for this fix|this function|this file"
	enReported words = "says|said|wrote|writes|reads|states|claims|suggests|warns|complains|prints|saying"

	// enProgram are the subjects of a spec or a bug report.
	enProgram words = "function|method|endpoint|handler|app|page|button|modal|dialog|server|service|api|script|component|parser|worker|job|" +
		"field|cache|query|dropdown|sidebar|user|users|request|requests|client|cli|bot|program|ui|screen|toggle|widget|queue|input|checkbox|banner|" +
		"customer|customers|visitor*|player|browser|device|localstorage|cookie*|session|sessions|tab|filter*|list|value|header|menu|scheduler"
	enRuntime words = "return|show|display|render|redirect|retry|throw|send|fall back|emit|respond with|load|hide|sort|cache|allow|reject|open|round"
	// enWork is what Claude does or makes, in the plural or generic form that a standing rule takes.
	enWork words = "commits|committing|commit messages|commit subjects|commit titles|prs|pr descriptions|pr titles|pull requests|pushing|merging|answers|replies|your responses|" +
		"summaries|explanations|emoji*|branch names|branches|code comments|docstrings|new code|new files|new tests|new components|new dependencies|" +
		"deploying|deploys|migrations|releases|editing|opening a pr|a pr|you commit|you push|i ask|asking|british|american spelling|talk to me|talking to me"
	enVerbs words = "use|run|write|keep|put|add|ask|check|make|prefer|avoid|dont|do|never|always|stop|skip|answer|reply|respond|give|tell|show|include|" +
		"leave|name|follow|stick|prefix|format|commit|create|update|call|start|explain|be|treat|default to|go|open|squash|rebase|sign|wrap|let me|mention|" +
		"link|read|test|pin|end|list|warn|speak|talk|address|assume|split|tag|bump|only|no|cut|drop|lead|remind|confirm|look|flag|target|branch"
	enCopula words = "is|are|was|has|have|uses|use|lives|live|runs|run|needs|need|must|should|goes|go|means|requires|takes|belongs|owns|only|cant|doesnt|dont|does|happen*|expires|comes|listens|always|never"
	enWrong  words = "wrong|incorrect|false|untrue|mistaken|inaccurate|outdated|out of date|stale|obsolete|backwards|made up|a mistake|the wrong|" +
		"not right|not correct|not true|not accurate|not quite|not the case|no longer|not how|not what|not where|not it|not the right|not the one|the old|old info*|the opposite"
	enDegree words = "|just|all|still|simply|completely|totally|actually|also|now|plain|a bit|slightly|kinda|way|very|factually"
)

func enQuestion(s sentence) bool {
	t := s.text.skip(enFillers)
	return !t.has(enPolite) && s.question || t.opens(enAsking) && !t.opens("do not")
}

// enOwnWords drops reported speech from the end of a sentence.
func enOwnWords(t text) text {
	for verb := range strings.SplitSeq(string(enReported), "|") {
		if before, _, ok := strings.Cut(string(t), " "+verb+" "); ok && !text(before).ends("i|you|we|memory|note|notes|already|just") {
			return text(before)
		}
	}
	return t
}

// enInflected reports whether t opens with a past or third-person form, which an order cannot.
func enInflected(t text) bool {
	word, _, _ := strings.Cut(string(t), " ")
	return strings.HasSuffix(word, "ed") && !t.opens("need|embed|proceed|seed|feed|exceed") ||
		strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") && !t.opens("focus|alias") ||
		t.opens("mind|seen|been|had|got|get|see|thought|knew|heard|saw|did|was|were|ran|made|wrote|understood|gonna|true|false|null|the|a|an|on|forget|end up|seem|wonder|hit|have|$")
}

func enReminds(s sentence, ctx setting) bool {
	t := enOwnWords(s.text)
	if enQuestion(s) {
		return false
	}
	const (
		save  words = "save|add|write|put|store|record|note|commit|keep|stick|log|jot|remove|delete|drop|saving|adding|goes|go"
		this  words = "this|that|it|these|those"
		store words = "your memory|your memories|your notes|claude_md|memory_md|agents_md|project memory|long_term memory|memory file*|auto memory"
	)
	return t.anyClause(enFillers+"|"+enPolite+"|then|always|do", func(c text) bool { return enTellsToRemember(c, ctx) }) ||
		t.has(save, near, "to|in|into|from", "|the|my|our", store) || t.has("update|correct", store) ||
		t.has(save, this+"|§", "|one|fact|down", "to|in|into", "memory") && !t.has("memory", "instead|cache|rather|for") ||
		t.has("save|add|commit|note", "to memory", ",|that|$") ||
		t.has("write|jot|note", this, "down") || t.has("make|take", "a", "|mental", "note", "of|that|,|for|$|about") ||
		t.has("for future reference|for future sessions|for future conversations|for later sessions|note to self|note for later|note for next time|note for the future|worth remembering|so you know for|file that away|file this away") ||
		t.has("so|so that", "you", "dont forget|remember|know next time|wont forget|have it next time") ||
		t.has("something|thing|things|one", "|for you", "to remember|to keep in mind") || t.has("remember|keep|save|note", this, "in mind|for next time|for the future|for future")
}

func enTellsToRemember(c text, ctx setting) bool {
	rest, ok := c.cut("remember|remembering|memorize|memorise|dont forget|do not forget|never forget|keep in mind|bear in mind|reminder")
	switch {
	case !ok || rest.opens("when|how|what|which|where|why|if|whether|me|yesterday|earlier"):
		return false
	case rest.opens("to"):
		return !rest.has(enOneOff) && rest.has(enWork+"|always|never|every|whenever|next time|in this repo|in this project")
	case rest.opens("this|that|it|these|", pause), rest.opens("that|", "i|we|you|our"), rest.opens("for|this for|that for|this about"):
		return true
	}
	return rest.has(enCopula) && !rest.has("when the user|across reloads|localstorage|between visits") && (!ctx.building || rest.opens("that"))
}

const enLasting words = "from now on|from now|going forward|moving forward|going forwards|from here on|from here out|from this point|henceforth|hereafter|in future|in the future|next time|" +
	"as a rule|general rule|in general|generally|rule of thumb|standing rule|standing instruction|ever again|every session|all future|any future|for future|at all times|no exceptions|as a habit|for good"

func enPrefers(s sentence, ctx setting) bool {
	t := enOwnWords(s.text)
	if enQuestion(s) {
		return false
	}
	order := t.anyClause(enFillers+"|"+enPolite+"|"+enLasting+"|on|lets", func(c text) bool { return c.opens(enVerbs) })
	if t.has(enLasting) && enLastingRule(t, order) {
		return true
	}
	if t.has(enOneOff) {
		return false
	}
	spec := ctx.building || t.has("when|if|whenever|every time|unless", "the|a|an", enProgram) || t.has("so|so that|make", "it|the "+"app")
	return enTaste(t) || enConvention(t, order) ||
		t.anyClause(enFillers+"|"+enPolite+"|you are to|lets|remember to", func(c text) bool { return enStandingOrder(c, spec) }) ||
		order && !spec && enHabit(t)
}

// enLastingRule reports whether a sentence that speaks of the future sets a rule for Claude, and not a plan or a spec.
func enLastingRule(t text, order bool) bool {
	switch {
	case t.has("might|may|maybe|probably|could be|will want|will need|plan to|hope*|in case|so we can|so that we|so i can|i will|future_proof|easier to"),
		t.has("next time", "the|it|a|they|someone") && !t.has("you|me"),
		t.has("the|this|that|a|each", near, enProgram, "should|must|will|needs|has to|is|can"),
		t.has("for future reference") && !order:
		return false
	}
	return order && !t.has("make", "it|the|this") || t.has("you|your|please|i want|i would|i prefer|i like|lets|we use|we are|should|must|only") ||
		t.has("from now on|going forward|moving forward|henceforth|from here on")
}

// enStandingOrder reports whether a clause is an order that by its own form has no end.
func enStandingOrder(c text, spec bool) bool {
	if rest, ok := c.cut("always|never|never ever|dont ever|do not ever|only ever|under no circumstances"); ok {
		rest = rest.skip(", ever|,")
		return !enInflected(rest) && !spec && (!rest.opens(enRuntime) || rest.has("me|early|diff|your|you") || !rest.has(enProgram+"|nil|null|empty|200|the"))
	}
	if rest, ok := c.cut("stop|quit|no more|enough with"); ok {
		word, _, _ := strings.Cut(string(rest), " ")
		return strings.HasSuffix(word, "ing") && !rest.opens("working|running|polling|listening|looking|searching|debugging") || !c.opens("stop|quit") && rest.has(enWork+"|please")
	}
	if c.opens("dont|do not|no need to") && c.has("unless i|without asking|without my|without checking with|without telling|without me|every time|anywhere|ever|again") {
		return true
	}
	return c.opens("call me|address me|refer to me") && !c.has("when|if|back") ||
		c.opens("prefer|favor|favour|default to") && !spec ||
		c.opens("whenever|every time|each time|any time", "you|i ask|i say|i paste|i give|i tell|we") && !c.has("i get|it fails|it crashes|it breaks|we get|error") ||
		c.opens("when|if|before|after", "i ask|i say|you write|you make|you add|you commit|you are unsure|you are not sure|you ever|in doubt|unsure|writing|you change|you touch|you create|you open|you review|you edit|you explain|reviewing|explaining|adding|creating") && !c.has("this|that file|these|it is")
}

// enTaste reports whether the person says what they like in general, and not what they think of one thing.
func enTaste(t text) bool {
	const (
		adverb   words = "|really|much|strongly|generally|usually|always|personally|just|do|absolutely|tend to|kinda|also|still"
		specific words = "this|that|it|the|these|those|your|what|how|where|option|a|b|§ here|$"
	)
	for _, verbs := range [...]words{"prefer|like|love|hate|dislike|dont like|do not like|cant stand|am not a fan of|am not a big fan of|would prefer|would rather|favor|favour", "never want|always want|dont ever want"} {
		if t.has("i|we", adverb, verbs) && !t.has("i|we", adverb, verbs, specific) && !t.has("here|first|option") && !t.has("i would", "rather|prefer", "|to|not|we", "go|wait|keep it|keep the|fix|do|leave|start|ship|just") {
			return true
		}
	}
	return t.has("i", adverb, "prefer|like|love|hate|dont like|would prefer|would appreciate|appreciate|would love", "it|", "when you|if you always|if you didnt|if you never|if you stopped|if you kept|that you") ||
		t.has("my", "|personal|strong", "preference|preferred|pet peeve") || t.has("i want|i would like|i expect|i need|i dont want", "all|every|your|", enWork) ||
		t.has("i always|i only|i never", "use|write|work|want|review|squash") || t.has("i dont want", "you", "|to", "ever") || t.has("annoys me|bugs me|drives me") && t.has("you")
}

// enConvention reports whether the sentence says how things are done here.
func enConvention(t text, order bool) bool {
	const (
		here words = "in this repo*|in this project|in this codebase|on this project|on this team|in our codebase|in our repo*|around here|on our team|for this project|for this repo*|in all my projects|in my projects|across all projects|in every project|at my company|at our company"
		rule words = "convention|conventions|policy|rule|rules|standard|style|practice|norm|guideline*"
	)
	if t.has("we", "always|never|only ever") && !t.anyClause("", func(c text) bool { return enPastHabit(c) }) {
		return true
	}
	return t.has(here) && (t.has("we", "|only|dont|do not", enVerbs+"|allow|require|deploy|merge") || t.has("must|always|never|not allowed|banned|go in|live in") || t.opens(here) && order || t.opens("use|no|dont use|avoid")) ||
		t.has("our|house|team|company|project|ground|new|my|repo|hard|one", "|team|teams|coding|naming|code", rule, "|here", "is|are|,|that") ||
		t.opens(rule, ",") || t.has("the", "convention|policy|rule", "|here", "is", "to|that|,") || t.has("convention here|by convention") ||
		t.has("we", "use|dont use|do not use|write|follow|dont do|dont allow|only use|put|keep|name", far, "here|not|never|everywhere|for everything|for all|only") ||
		t.has(enWork, "|here", "should|must|have to|need to|are always|always|never", "|always|never|not", "be|go|have|follow|use|include|start|stay|get|mention|target|reference|come") ||
		t.has("off limits|off_limits")
}

// enPastHabit reports whether "we always" or "we never" tells what happens or happened, and not what is done on purpose.
func enPastHabit(c text) bool {
	_, after, _ := strings.Cut(string(c), "we ")
	rest, ok := text(after).cut("always|never|only ever")
	return ok && (enInflected(rest) || rest.opens("actually|receive|reach|return|close|call|set|handle|clear"))
}

// enHabit reports whether an order is about a kind of work, and not one piece of it.
func enHabit(t text) bool {
	if t.has("the", "|last|two|old|pending|open|three", enWork) || t.has("this|these|those|last|stale|merged") {
		return false
	}
	return t.has("keep|write|use|no|avoid|dont|do not|prefix|format|sign|skip", near, enWork) ||
		t.has("before|after|when", "|every|each|any", "committing|pushing|merging|you commit|you push|opening a pr|editing") ||
		t.has("before|after|on|for|in", "every|each|any", "commit|push|pr|change|edit|reply|answer|task|deploy|release") ||
		t.has("every time you|whenever you|whenever i ask|when i ask|unless i ask|unless i say|unless i tell|when you talk|to me in") || t.ends("always")
}

func enCorrects(s sentence, ctx setting) bool {
	t := enOwnWords(s.text)
	if ctx.first && enContradicts(t.skip(enFillers), ctx.next) || enRebukes(t) {
		return true
	}
	if enQuestion(s) {
		return false
	}
	const claim words = "assumption*|answer|explanation|claim|summary|diagnosis|understanding|analysis|statement|advice|interpretation|guess|premise|info*|reading"
	return t.anyClause(enFillers+"|actually|i think|i believe|i am afraid|pretty sure|no", func(c text) bool {
		return c.opens("that|this", "is|was|sounds", enDegree, enWrong) && !c.opens("this", "is", "wrong|incorrect|stale|false", ",|in|on|when") ||
			c.opens("wrong|incorrect|not quite|not true|not exactly|correction|small correction|quick correction|not like that|other way*", pause) ||
			c.opens("wrong", "file|branch|repo|folder|directory|dir|one|approach|place|again|command|function|table|database|db|package|version|port|test|service|env*|module|way|assumption") ||
			c.opens("not", "that|what i|this|there|the one") && !c.opens("not that", "i|it|we|important|bad") ||
			c.opens("that|it", "is the other way") || c.opens("that|those", near, "doesnt exist|does not exist|dont exist|is not a real|is not a thing")
	}) ||
		t.has("i dont think", "that is|this is", "right|correct|true|accurate|what i|how") ||
		t.has("your|that", near, claim+"|memory|note|notes", near, "is|are|was|seems|looks", enDegree, enWrong+"|off") ||
		t.has("memory|note|notes|memory_md|claude_md", "|file|entry", "says|said|say|still says", far, "but|wrong|outdated|anymore|no longer|now") ||
		t.has("you", "said|wrote|saved|noted|recorded|remembered|gave|told|claimed|mentioned|suggested|have|listed", far, "but|is wrong|is outdated|is stale|is out of date|is not|no longer|doesnt exist") && !t.has("if you|thanks|but can|but what|but how") ||
		enOutOfDate(t) || enContrast(t, ctx)
}

// enContradicts reports whether a prompt opens with "no" and goes on to put something right, and does not just decline an offer.
func enContradicts(t, next text) bool {
	rest, ok := t.cut("no|nope|nah|no no|no no no|no , no")
	if !ok || !t.opens("nope|nah|no no") && !rest.opens(pause+"|not|use|the|that|it|i|we|you|dont|do not|wrong|put|this") {
		return false
	}
	if rest = rest.skip(enFillers + "|no|stop|actually"); rest == "" {
		rest = next
	}
	if rest.has("fine|good|thanks|thank you|no need|that is all|that is it|ok|okay|go ahead|not yet|not now|later|i will|for now|enough|nothing|dont bother|dont worry|i havent|i dont think so|i dont have|i dont know|skip|leave it|still") {
		return false
	}
	return rest.has("not|instead|wrong|other|meant|mean|said|asked|never|should|supposed|already|rather") ||
		rest.opens("use|we|you|dont|do not|put|undo|revert") || rest.opens("it|the|that|those|they|our|there", far, enCopula) && !rest.has("error|crash*|fail*")
}

// enRebukes reports whether the person faults what Claude did, or points to what they had asked for.
func enRebukes(t text) bool {
	const (
		erred words = "forgot|missed|broke|misread|misunderstood|misinterpreted|ignored|hallucinated|invented|overlooked|skipped|messed|mixed|confused|misspelled|" +
			"assumed|made that up|made it up|made up|got it wrong|got that wrong|overwrote|clobbered|left out|lied|screwed|wiped|are wrong|are mistaken|were wrong|are confusing|are mixing|" +
			"are assuming|are misreading|are ignoring|are overcomplicating|are overthinking|are missing|are not listening|keep|shouldnt have|should not have|should have|were supposed|are supposed|were not supposed|didnt|did not|havent|did it again|have it backwards|got it backwards"
		adverb words = "|just|have|still|also|completely|totally|clearly|accidentally|literally|seem to have|may have|might have|must have|always"
	)
	if t.has("you", adverb, erred) && !t.has("if|case|whether|unless|sure|anything|can|could|would|will|when|think that|hope|glad|do|should|that|as", "you", adverb, erred) {
		return true
	}
	if t.has("you", near, "the wrong|wrong one") && !t.has("if you|when you") || t.has("you are", "still") || t.has("you", "used|added|put|did|wrote|ran|edited|changed|pushed|committed|deleted|removed|are using|are doing|are adding", far, "again|instead of|without asking|even though|but i|but we|which i") {
		return true
	}
	return t.has("i", "|already|just|literally|explicitly|specifically|clearly|have", "told you|said|asked you to|asked you not|asked for|meant") && !t.has("what|if|when|sorry", "i", "said|told you|asked for|meant") && !t.has("i meant to") ||
		t.has("i", "didnt|did not|never", "ask|asked|say|said|tell you|told you|want you|mean for you") ||
		t.has("not what i|not what we|who told you|who asked you|nobody asked|how many times|didnt i tell|didnt i say|didnt we agree|what did i say|we already discussed|we talked about this|we agreed") ||
		t.has("why", "did you|would you|are you|do you keep|have you|you", "|still|just", "delet*|remov*|chang*|touch*|rewrit*|ignor*|push*|commit*|revert*|edit*|modif*|add*|using|still|renam*|do that|keep")
}

// enOutOfDate reports whether the person says that something that used to hold no longer does.
func enOutOfDate(t text) bool {
	return t.has("we", "dont|do not|are not", near, "anymore|any more") && !t.has("need|remove|delete") ||
		t.has("we", "|are", "no longer|stopped using") && !t.has("need|remove|delete") ||
		t.has("we", "|have|already", "moved|switched|migrated|dropped|renamed|replaced|retired", far, "ago|last|now|already|back in|a while") && !t.has("since|after|update|fail*|broke*") ||
		t.has("no longer", "true|the case|accurate|correct|applies")
}

// enContrast reports whether the sentence is a bare "X, not Y", which has a point only if Claude took it for Y.
func enContrast(t text, ctx setting) bool {
	t = t.skip(enFillers)
	if rest, ok := t.cut("actually"); ok && ctx.first {
		rest = rest.skip(",|no")
		if rest.opens("it|the|that|we|our|those|they", far, enCopula) && !rest.has("fine|good|can|could|should|lets|ok|okay|works|better|might|need|never mind|i") {
			return true
		}
	}
	const longest = 90
	if len(t) > longest || !t.has("not") || t.has("not", "sure|yet|now|just|only|urgent|a big|bad|too|all|working|really|that|important|necessarily|always|even|found|loading|showing") ||
		t.has("should|make|want|need|returns|shows|show|getting|bug|error|gives|if|why|could|can") {
		return false
	}
	return t.has(", not") && (t.has("is|are|use|uses|lives|goes|runs", far, ", not") || strings.Count(string(t), " ") <= 5) ||
		t.opens("it is|use|we use|we are on", near, "not") && !t.opens("it is", "|still|just|also", "not") || t.opens("it is not|that is not", near, ",", "it is|that is")
}
