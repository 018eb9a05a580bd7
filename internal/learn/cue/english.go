package cue

import "strings"

const (
	enOwnFault words = "my bad|my mistake|my fault|my error|my typo|i was wrong|i misspoke|i misread|i mistyped|i typoed|oops|whoops|" +
		"sorry , i meant|sorry i meant|sorry , meant|sorry meant|sorry , wrong|sorry wrong|scratch that|i gave you the wrong|i told you the wrong|" +
		"i pasted the wrong|i sent the wrong|i sent you the wrong|i got that wrong|i got it wrong|i mixed|i messed up|i was mistaken|i was confused|" +
		"changed my mind|second thought*|you are right|you were right|i take that back|correcting myself|i should have said|i had it wrong|wait , i meant|wait i meant"
	enBuilding words = "implement|add a|add an|write a|write an|retry|create a|create an|build a|build an|make a|requirements|spec"

	enFillers words = ",|ok|okay|also|and|but|so|oh|hey|hi|btw|fyi|please|just|hmm|hm|um|uh|ugh|well|yeah|yes|claude|dude|man|thanks|great|cool|" +
		"by the way|one more thing|kindly|seriously|honestly|again|important|psa|heads up|wait|whoa|lol|argh|sigh|sorry|look|ps|ah|er|hang on|hold on|bro|mate|excuse me|the thing is|one thing|to be clear|just so you know|close|almost"
	enPolite words = "can you|could you|would you|will you|i want you to|i need you to|i would like you to|i would love you to|you should|you must|" +
		"you need to|you have to|make sure to|make sure you|be sure to|try to|would you mind|you can"
	enAsking words = "what|why|how|when did|when does|where|which|who|is|are|does|do you|do we|do i|did|should|shall|can i|can we|would it|have you|any idea*"
	enOneOff words = "for now|this time|this once|right now|today|tonight|for the moment|for this one|this one|for this task|for this pr|in this pr|" +
		"for this change|for this commit|this session|yet|temporarily|for the time being|until i|in this case|for this fix|this function|this file"
	enReported words = "says|said|wrote|writes|reads|states|claims|suggests|warns|complains|prints|saying|explaining|stating"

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
		if before, _, ok := strings.Cut(string(t), " "+verb+" "); ok && !text(before).has("i|you|we|memory|note|notes|memory_md|claude_md", near, finish) {
			return text(before)
		}
	}
	return t
}

// enInflected reports whether t opens with a past or third-person form, which an order cannot.
func enInflected(t text) bool {
	word, _, _ := strings.Cut(string(t), " ")
	return len(word) > len("bring") && strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "ed") && !t.opens("need|embed|proceed|seed|feed|exceed") ||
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
		t.has("add|save|create|write|make", "a|this as a|that as a|it as a", "memory", "about|that|for|of|,|$") ||
		t.has("so|so that", "you", "dont forget|remember|know|wont forget|have it|will know|will remember|dont have to ask") && t.has(save+"|remember|forget|next time") ||
		t.has("something|thing|things|one", "|for you", "to remember|to keep in mind") || t.has("remember|keep|save|note|hold on to|hang on to", this, "in mind|for next time|for the future|for future|for later")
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
	if rest.has("when the user|across reloads|localstorage|between visits|we talked about|we discussed|we fixed|from yesterday") {
		return false
	}
	return rest.opens("that|my") || !ctx.building && (rest.has(enCopula) || c.opens("memorize|memorise|keep in mind|bear in mind"))
}

const enLasting words = "from now on|from now|going forward|moving forward|going forwards|from here on|from here out|from this point|henceforth|hereafter|in future|in the future|next time|" +
	"as a rule|general rule|in general|generally|rule of thumb|standing rule|standing instruction|ever again|every session|all future|any future|for future|at all times|no exceptions|as a habit|for good|a habit|general principle|across the board|in all future|from today|starting now|starting today|every conversation|permanently"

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
	spec := ctx.building || t.opens("when|if|on", "the|a|an") && t.has(enRuntime) || t.has("when|if|whenever|every time|unless", "the|a|an", enProgram) || t.has("so|so that|make", "it|the "+"app")
	return enTaste(t) || enConvention(t, order) || !spec && enEveryCase(t, order) ||
		t.anyClause(enFillers+"|"+enPolite+"|you are to|lets|remember to", func(c text) bool { return enStandingOrder(c, spec) }) ||
		order && !spec && enHabit(t)
}

// enLastingRule reports whether a sentence that speaks of the future sets a rule for Claude, and not a plan or a spec.
func enLastingRule(t text, order bool) bool {
	switch {
	case t.has("might|may|maybe|probably|could be|will want|will need|plan to|hope*|in case|so we can|so that we|so i can|i will|future_proof|easier to"),
		t.has("next time", "the|it|a|they|someone") && !t.has("you|me"),
		t.has("the|this|that|a|each", near, enProgram, "should|must|will|needs|has to|is|can"),
		t.has("going forward|moving forward", "with"),
		t.has("for future reference") && !order:
		return false
	}
	return order && !t.has("make", "it|the|this") || t.has("you|your|please|i want|i would|i prefer|i like|lets|we use|we are|should|must|only") || t.has("we", enVerbs) ||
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
	if rest, ok := c.cut("dont|do not|no need to|you dont need to|you dont have to|avoid"); ok {
		return rest.has("unless i|without asking|without my|without checking with|without telling|without me|every time|anywhere|ever|again|ask me|last time") ||
			!spec && enGenericObject(rest)
	}
	return c.opens("call me|address me|refer to me") && !c.has("when|if|back") ||
		c.opens("prefer|favor|favour|default to") && !spec || c.opens("by default", "|,", enVerbs) && !c.has(enRuntime) && !spec ||
		c.opens("whenever|every time|each time|any time", "you|i ask|i say|i paste|i give|i tell|we") && !c.has("i get|it fails|it crashes|it breaks|we get|error") ||
		c.opens("when|if|before|after", "i ask|i say|you write|you make|you add|you commit|you are unsure|you are not sure|you ever|you are ever|in doubt|you dont know|you need to|you finish|you run|you are done with a|you find a|you fix a|unsure|writing|you change|you touch|you create|you open|you review|you edit|you explain|reviewing|explaining|adding|creating") && !c.has("this|that file|these|it is|once more|one more")
}

// enGenericObject reports whether a verb's object is a whole class, as in "use default exports", and not one thing.
func enGenericObject(verb text) bool {
	object, ok := verb.cut("use|using|add|adding|write|writing|put|create|creating|leave|include|commit|introduce|make|mock|suggest|give me")
	return ok && object != "" && !object.opens("the|this|that|it|these|those|them|a|an|any|anything|my|too|changes|until|,") && !object.has("here|there|this|i just|quick")
}

// enEveryCase reports whether a sentence lays a duty on every piece of work of some kind.
func enEveryCase(t text, order bool) bool {
	const (
		every words = "every|each|any|all|anything|everything|whatever"
		duty  words = "needs|need|must|should|has to|have to|gets|requires"
	)
	return t.has(every, near, "you", "write|make|add|create|touch|generate|produce|send|give|open|commit") && !t.has("you", near, "so far|earlier") ||
		t.has(every, "new|pr|prs|commit|commits|pull request*|change|migration*|future|public", near, duty) ||
		t.has("if you|you to|that you", "|could|would|should|must", "always|never") || t.has("i want|i expect|i need") && t.ends("every time|always") ||
		t.has("whenever it comes up|whenever possible|wherever possible|where possible|that is the rule|that is our|that is how we|that is how i") && (order || t.has(duty))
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
	if t.has("we", "always|never|only ever") && !t.anyClause("", enPastHabit) {
		return true
	}
	return t.has(here) && (t.has("we", "|only|dont|do not", enVerbs+"|allow|require|deploy|merge") || t.has("must|always|never|not allowed|banned|go in|live in|no exceptions") || t.opens(here) && order || t.opens("use|no|dont use|avoid")) ||
		t.has("our|house|team|company|project|ground|new|my|repo|hard|one", "|team|teams|coding|naming|code", rule, "|here", "is|are|,|that") ||
		t.opens(rule, ",") || t.has("the", "convention|policy|rule", "|here", "is", "to|that|,") || t.has("convention here|by convention") ||
		t.has("we", "use|dont use|do not use|write|follow|dont do|dont allow|only use|put|keep|name|squash|rebase|deploy|pin|require|avoid|run", far, "here|not|never|everywhere|for everything|for all|only") ||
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
	if t.has("the", "|last|two|old|pending|open|three", enWork) || t.has("this|these|those|last|stale|merged|once more|one more") {
		return false
	}
	return t.has("keep|write|use|no|avoid|dont|do not|prefix|format|sign|skip", near, enWork) ||
		t.has("before|after|when", "|every|each|any", "committing|pushing|merging|you commit|you push|opening a pr|editing") ||
		t.has("before|after|on|for|in", "every|each|any", "commit|push|pr|change|edit|reply|answer|task|deploy|release") ||
		t.has("every time you|whenever you|whenever i ask|when i ask|unless i ask|unless i say|unless i tell|when you talk|to me in") || t.ends("always")
}

func enCorrects(s sentence, ctx setting) bool {
	t := enOwnWords(s.text)
	if ctx.first && enContradicts(t.skip(enFillers), ctx.next) || enRebukes(t) || !s.question && enFaultsWork(t, ctx) {
		return true
	}
	if enQuestion(s) {
		return false
	}
	const claim words = "assumption*|answer|explanation|claim|summary|diagnosis|understanding|analysis|statement|advice|interpretation|guess|premise|info*|reading"
	return t.anyClause(enFillers+"|actually|i think|i believe|i am afraid|pretty sure|no", func(c text) bool {
		return c.opens("that|this", "is|was|sounds", enDegree, enWrong) && !c.opens("this", "is", "wrong|incorrect|stale|false", ",|in|on|when") && !c.has("wrong of") ||
			c.opens("that is not|that was not|those are not|that doesnt|that does not") && !c.has("bad|a problem|a big|urgent|important|necessary|needed|matter|work|working|help|fix|compile|your fault|an issue|a priority|great|good|ideal|surprising") ||
			c.opens("there is no such|no such", "method|function|flag|option|thing|api|command|field|column|setting|package") || c.opens("that used to") ||
			ctx.first && c == t.skip(enFillers) && c.opens("not", "the|in|on|for", near, ",", "the|in|on|for") ||
			c.opens("wrong|incorrect|not quite|not true|not exactly|correction|small correction|quick correction|not like that|other way*", pause) ||
			c.opens("wrong", "file|branch|repo|folder|directory|dir|one|approach|place|again|command|function|table|database|db|package|version|port|test|service|env*|module|way|assumption") ||
			c.opens("not", "that|what i|this|there|the one") && !c.opens("not that", "i|it|we|important|bad") ||
			c.opens("that|it", "is the other way") || c.opens("that|those", near, "doesnt exist|does not exist|dont exist|is not a real|is not a thing|was renamed|was removed|was deprecated|is deprecated|got renamed|was retired|has been removed|is gone|has moved|changed last")
	}) ||
		t.has("i dont think", "that is|this is", "right|correct|true|accurate|what i|how") ||
		t.has("your|that", near, claim+"|memory|note|notes", near, "is|are|was|seems|looks", enDegree, enWrong+"|off") || t.has("your", claim, "doesnt|does not", "match|hold|fit|add up") ||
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
	if rest = rest.skip(enFillers + "|no ,|stop|actually"); rest == "" {
		rest = next
	}
	if rest.has("fine|good|thanks|thank you|no need|that is all|that is it|ok|okay|go ahead|not yet|not now|later|i will|for now|enough|nothing|dont bother|dont worry|i havent|i dont think so|i dont have|i dont know|skip|leave it|still|no other|no more|no changes|not really|not sure") {
		return false
	}
	return rest.has("not|instead|wrong|other|meant|mean|said|asked|never|should|supposed|already|rather|wanted") || t.opens("no no|no , no") ||
		rest.opens("use|we|you|dont|do not|put|undo|revert") || (rest.has(enCopula) || rest.has("so|because")) && !rest.opens("i") && !rest.has("error|crash*|fail*|same|work|working")
}

// enRebukes reports whether the person faults what Claude did, or points to what they had asked for.
func enRebukes(t text) bool {
	const (
		erred words = "forgot|dropped|missed|broke|misread|misunderstood|misinterpreted|ignored|hallucinated|invented|overlooked|skipped|messed|mixed|confused|misspelled|" +
			"assumed|made that up|made it up|made up|got it wrong|got that wrong|overwrote|clobbered|left out|lied|screwed|wiped|are wrong|are mistaken|were wrong|are confusing|are mixing|" +
			"are assuming|are misreading|are ignoring|are overcomplicating|are overthinking|are missing|are not listening|keep|shouldnt have|should not have|should have used|should have asked|should have checked|should have run|should have told|were supposed|are supposed|were not supposed|didnt|did not|havent|did it again|have it backwards|got it backwards"
		adverb words = "|just|have|still|also|completely|totally|clearly|accidentally|literally|seem to have|may have|might have|must have|always"
	)
	if t.has("you", adverb, erred) && !t.has("you didnt|you did not", "break|miss|do anything|need|have to|know|cause") && !t.has("if|case|whether|unless|sure|anything|can|could|would|will|when|think that|hope|glad|do|should|that|as", "you", adverb, erred) {
		return true
	}
	if t.has("you", near, "the wrong|wrong one") && !t.has("if you|when you") || t.has("you are", "still") || t.has("you", "used|added|put|did|wrote|ran|edited|changed|pushed|committed|deleted|removed|are using|are doing|are adding", far, "again|instead of|without asking|even though|but i|but we|which i") {
		return true
	}
	return t.has("i", "|already|just|literally|explicitly|specifically|clearly|have|did", "ask for|say|tell you|told you|said|asked you to|asked you not|asked for|meant") && !t.has("what|if|when|whenever|sorry|unless|can|should|do|time|until", "i", "ask for|say|tell you|said|told you|asked for|meant") && !t.has("i meant to|i said i would|i said i will") ||
		t.has("i", "didnt|did not|never", "ask|asked|say|said|tell you|told you|want you|mean for you") ||
		t.has("not what i|not what we|who told you|who asked you|nobody asked|how many times|didnt i tell|didnt i say|didnt we agree|what did i say|we already discussed|we talked about this|we agreed") ||
		t.has("why", "did you|would you|are you|do you keep|have you|you", "|still|just", "delet*|remov*|chang*|touch*|rewrit*|ignor*|push*|commit*|revert*|edit*|modif*|add*|using|still|renam*|hardcod*|do that|keep")
}

// enFaultsWork reports whether a sentence has Claude or its work as the subject and sets something against it.
func enFaultsWork(t text, ctx setting) bool {
	const (
		against words = "but|ago|instead|not|wrong|old|legacy|deprecated|again|should|shouldnt|supposed|mixed up|backwards|dont|doesnt|wont|never|real one|rather than|swapped|and now|my changes|third time|second time|only"
		praise  words = "thanks|thank you|good|great|nice|perfect|love|like|fine|right|well done|works|can you|could you|now add|if you|when you|once you|after you|unless you"
	)
	if t.has("your|the|that|those|what", near, "you", near, "is|are|was", enDegree, enWrong) || t.has("your", near, "is|are", "|in|on", enWrong) || t.has("you", "have|got", near, "mixed up|backwards|wrong|confused|swapped|reversed|flipped|the wrong way") {
		return true
	}
	if t.has(enWrong+"|deprecated|doesnt exist") && t.has("you", "|just", "wrote|said|gave|generated|suggested|added|saved|used|picked|chose") && !t.has(praise) || t.opens("your", "using|looking|editing|doing", far, against) {
		return true
	}
	if t.has("undo|revert", "that|this|it|those") && t.has("i wanted|i didnt|i asked|was not|not what|i only|i never|you") || t.has("where did you get|time you") && !t.has("every|each|next|any|last", "time you") {
		return true
	}
	objects := t.has(against) || ctx.next.has("instead|not|should|supposed|real one|we dont") || t.opens("stop|wait|whoa|no")
	return objects && !t.has(praise) && t.anyClause(enFillers+"|i think|looks like|it looks like|stop", func(c text) bool {
		rest, ok := c.cut("you|you are|you just|you have")
		word, _, _ := strings.Cut(string(rest), " ")
		acted := strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing") || rest.opens("put|wrote|ran|made|left|took|set|built|gave|got|did|told|read|kept|sent|chose")
		return ok && acted && !rest.opens("need|going|allowed|asked|mentioned|fixed|solved|helped|nailed")
	})
}

// enOutOfDate reports whether the person says that something that used to hold no longer does.
func enOutOfDate(t text) bool {
	return t.has("we", "dont|do not|are not", near, "anymore|any more") && !t.has("need|remove|delete") ||
		t.has("we", "|are", "no longer|stopped using") && !t.has("need|remove|delete") ||
		t.has("we", "|have|already", "moved|switched|migrated|dropped|renamed|replaced|retired", far, "ago|last|now|already|back in|a while") && !t.has("since|after|update|fail*|broke*|can you|could you|please|clean") ||
		t.has("we", "havent used|have not used|stopped", far, "since|ago|now|in years|in months") ||
		t.has("no longer", "true|the case|accurate|correct|applies")
}

// enContrast reports whether the sentence is a bare "X, not Y", which has a point only if Claude took it for Y.
func enContrast(t text, ctx setting) bool {
	if t.opens("again with") || ctx.first && (t.opens("close|almost|nearly|good try|nice try", "|,", "but") ||
		t.opens("wait|whoa|stop|careful", "|wait", "|,", "that is", "the|our|my|a") || t.opens("we dont|we do not|we are not") && ctx.next.opens("it is|we use|we are|we have")) {
		return true
	}
	if ctx.first && t.opens("wait|hold on|hang on|um|uh|hmm|er|but|actually", "|,", "we", "dont|do not|are not|never") && !t.has("need|want|know|have to|have time") {
		return true
	}
	t = t.skip(enFillers)
	if t.opens("we are not|we dont use|it is not|they are not|that is not", near, ",", "we are|we use|it is|they are|that is") && !t.has("working|just|sure|still|done|ready") {
		return true
	}
	if rest, ok := t.cut("actually"); ok && ctx.first {
		rest = rest.skip(",|no")
		if (rest.opens("it|the|that|we|our|those|they", far, enCopula) || !rest.opens(enVerbs) && rest.ends("now|these days|anymore")) && !rest.has("fine|good|can|could|should|lets|ok|okay|works|better|might|need|never mind|i") {
			return true
		}
	}
	const longest = 90
	if len(t) > longest || !t.has("not") || t.has("not", "sure|yet|now|just|only|urgent|a big|bad|too|all|working|really|that|important|necessarily|always|even|found|loading|showing") ||
		t.has("should|make|want|need|returns|shows|show|getting|bug|error|gives|if|why|could|can") {
		return false
	}
	return t.has(", not") && (t.has("is|are|use|uses|lives|goes|runs|wanted|called|comes|belongs|deploy|means", far, ", not") || strings.Count(string(t), " ") <= 4) ||
		t.opens("it is|use|we use|we are on", near, "not") && !t.opens("it is", "|still|just|also", "not")
}
