import type { InstructionCues } from "./cues.ts";

const DONT = "(don ?t|do not)";
/** The rest of a clause. It starts with a space, or "never sched" would pass for a past tense. */
const REST = "( [^,]{0,80})?";
const MANNER =
  "(use|keep|include|exclude|mention|state|cite|spell|write out|sign off|greet|(lead|open|close)(?! (the|this|that) )( [^ ,]+){0,3} with|round|stick|prefer|omit|treat|be(?! right back| quick)|speak|mirror|cap|express|refer to|prefix|mask|redact|default to|ask (me )?(before|first)|quote in|leave (out|off))";
const METHOD =
  "(say|sign|(start|begin|end|finish|go)( [^ ,]+){0,3} with|talk|limit|address|acknowledge|warn|leave|skip|drop|put|ask (for|about|whether)|call (them|it)|double check|verify|deduct|capitali[sz]e|abbreviate|anonymi[sz]e|prioriti[sz]e|take (out|off)|stay|route|escalate|subtract|cc|bcc|copy in|loop in|offer|suggest|propose|recommend|attach|tag|convert)";
/** These also begin a new task. */
const ACTION =
  "(quote|give|write|format|number|sort|label|tag|flag|mark|link|attach|add|list|show|copy|call|ask|confirm|check|look( it| them)? up|explain|remind|tell|let|cut|remove|pick|choose|assign|hand|pass|log|record|note|file|answer|reply|respond|match|allow|wait|get|group|split|break|convert|report|name|point|thank|apologi[sz]e|run|read|make|set|send|book|schedule|take|count|compare|filter|bold|highlight|hide|charge|bill|order|request|save|store|post|notify|inform|forward|translate|provide|search|test|price|ship|pay|issue|raise|reserve|review|inspect|calculate|apply|enter|print|share|publish|submit|invite|contact|obtain|collect|describe|rank|archive|delete|reject|approve|refund|cancel|phone|email|text|ring)";

export const english: InstructionCues = {
  smallTalk: `never ?mind( that| then)?|no (problem|prob|worries|worry|rush|hurry|idea|clue|luck|news|way$|kidding|biggie|big deal|pressure|further|other questions|more questions|reply yet|changes?( needed)?$|need$|need to (apologi[sz]e$|reply$|hurry|rush))
    (no|nope|nah) (thanks|thank you|thx|ta)|${DONT} (worry|bother|mind|sweat)( about [^,]+)?|as always|like always|always (a pleasure|so|such|happy|helpful|great|good|nice|busy)|you never know|better late than never
    that ?s (all|it|everything|fine|ok|okay|great|perfect|good|right|correct|enough)( for (now|today))?$|nothing (else|more|further)|(all|i m|we re|it s|its) (good|set|fine|done|ok|okay)$|not (now|yet|today|right now|really|sure|bad|at the moment|for now|urgent)$
    i (${DONT}|never|always|didn ?t|can ?t|cannot|keep) (really |ever |even )?(know|think|remember|recall|see|get|got|understand|have|find|forget|forgetting|mix|heard|knew|thought|received)${REST}
    (my|i was|i m|i got (it|that)) (bad|mistake|fault|wrong)|i (gave|sent|pasted|typed|picked|had) (you )?the wrong${REST}|(sorry )?i meant${REST}|(talk|see you|speak|until|till) (to you )?next time
    (that|this|it) should (do|work|be (fine|ok|okay|it|all|enough|good))${REST}|(that|this|it|they|he|she|there) must (be an?|have (been|gone|[a-z]+ed))${REST}|remind me${REST}|let me (know|check|see|think|ask)${REST}|hold on|hang on|wrong (tab|window|chat|button|thread|screen|person|patient|customer|ticket|file)|keep going|keep it up|keep (it|that|them)$|go ahead
    (always|never) (heard|had|seen|did|got|been|was|were|knew|saw|came|sent|paid|(?!need|proceed|exceed|embed|feed|speed)[a-z]+ed)${REST}|next time i${REST}|^${DONT} (think|know|see|remember|care|wait for me)${REST}|${DONT}( [^ ,]+){1,6} yet
    not (a problem|sure${REST}|(that|this) one)|[^,]{0,40} i meant|^i said [^ ,]+$|^any (news|updates?|luck|ideas?|thoughts|word|reply|progress)${REST}
    ^(th(is|at)( [^ ,]+){1,2}|my( [^ ,]+){1,2}|he|she|they|there) (is |are |s |re )?(always|never)${REST}|^the( [^ ,]+){1,2} is (always|never) (?![a-z]+ed$)[a-z]+$|(is|are|s) (always|never) (the same|like th(is|at)|late|slow|down|broken|awful|terrible|fun|easy|hard|a (pain|mess|nightmare))${REST}
    ^i (hate|love|wish|hope|guess|feel|can ?t|cannot|${DONT} work|ll|m)(?! (it )?(when|if|that) (you|u) | (you|u|telling|asking|not going) )${REST}|(every time|whenever) i [^,]{1,40} it [a-z]+s$|^never again( lol)?$
    ^(number|order|ticket|room) # not #$|^(if|when|once) (you|u) (have (the )?time|(get|have) a (chance|moment|minute|sec|second)|can$|(re|are) (done|ready|finished|free))|^${DONT} (you (just )?(love|hate|think)|tell any(one|body)|mind|ever change)${REST}
    ^no (answer|reply|response|sign|word|update|record|match|stock|tracking)( [a-z]+)?(?=$| (from|of|in|on|for|yet) )${REST}`,
  fillers: `please|pls|plz|kindly|and|but|also|so|just|ok|okay|hey|hi|hello|oh|ugh|hmm*|um|well|look(?! (up|at|for|in|into))|btw|fyi|actually|seriously|again|then|no|nope|wait(?! (for|until|till))|yes|yeah|note|reminder|try to|try and|sorry|nah|argh
    (can|could|would|will) (you|u|we)|i (d |would )?(want|need|like|prefer) (you|u) to|(you|u) (need|have|ought) to|(you|u) (should|must)|remember( to| that)?|(make|be) sure( to| you| that)?`,
  question: `(what|which|who|whose|where|why|how)( [^ ,]+)?|whats|when (is|are|was|were|do|does|did|will|can|should|s)|(is|are|was|were|does|did|has|should|shall|am) [^ ,]+|(do|have) (we|i|you|they)|(can|could|will|would|may|must) (i|we|they|he|she|it|the|a)`,
  rule: `^(always|never)|(we|i|should|must|to|please|pls|and|but|it s|is|are) (always|never)|(always|never)$|(always|never) (go|goes|get|gets|need|needs|be|come|comes|in|on|by|with|from|use|the|a|an)|^ever$|only ever|${DONT} ever
    from (now|here|today) on(wards?)?|(going|moving) forward|in (the )?future|for future|next time|(every|each|any) ?(single )?time|whenever|by default|as (a (general )?rule|standard)|in general|at all times|no exceptions|under no circumstances
    (our|company|house|team|firm|office|clinic|school|store|standing|general|new) (policy|rule|style|convention|standard|practice)( here)?( is| says|$)|^(rule|policy)$|that s (the|our) (rule|policy)|rule of thumb|(against|per) (our |company )?policy|^remember (to|that|we|they|[a-z]+s)|^remember$|(keep|bear) in mind|for the record
    we (${DONT}|only|no longer|can ?t|cannot|do not|aren t allowed|re not allowed|are not allowed|stopped)(?! (have|know|need (it|that|this)))|(not|t|never) (allowed|permitted|supposed) to|(not|t|never) (allowed|permitted)(?=$| (in|on|here|for))|off limits|(doesn ?t|does not|${DONT}|won ?t) (allow|permit)
    ^(nothing|nobody|no one)( [^ ,]+){1,6} (without|unless|until|before)|^(?!(i|it|he|she|that|this|the) )([a-z]+ ){1,3}(can ?t|cannot|may not) [^,]{1,40} (without|unless|until|before)`,
  prohibition: `^(${DONT}|avoid|no more|no need (to|for)|refrain from|enough with)(?! (is|was) )(?= [^ ,])|^(stop|quit) (with|[a-z]+ing)|(you|u) (shouldn ?t|mustn ?t|can ?t|cannot|should not|must not|may not|${DONT} (need|have|get) to)|(shouldn ?t|mustn ?t|must not|should not) (be|go|get|have|include|contain|see|appear)
    ^no (?!(i|it|its|that|thats|the|this|we|you|he|she|they|not|just|one|longer) )[a-z]+( [a-z]+){0,2} (in|on|to|for|with|about|when|before|after|unless|without|over|under|during|please|pls)|^no (?!(i|it|its|that|thats|the|this|we|you|he|she|they|not|just|one|longer) )[a-z]+ [a-z]+( (about|or) [a-z ]+)?$|^no (?!(yes|its|thats|this|his|oops|sorry|(result|update|question|problem|issue|matche|record|comment|objection|error|other)s)$)([a-z]{3,}s|jargon|markdown|slang|clickbait)$|^(drop|cut|lose|ditch|skip|leave out|leave off|cut out) (the|all)|^leave … (out|off)`,
  complaint: `(you|u) (just |still |always |really |completely )?(forgot|missed|skipped|left( [^ ,]+){0,4} (out|off)|ignored|didn ?t|did not|keep|kept|should have|should ve|shouldn t have|were supposed|re supposed|are supposed|failed|made (that|it|this) up)
    (i|we) (ve |have |already |just )?(told you|said (before|this|no|not)|keep (telling|saying|having)|asked you (not )?to)|how many times|(as|like) i said|for the (last|second|third|[a-z]+th) time|why (do|are|would) (you|u) (keep|always|still|ever)|why (didn ?t|don ?t) (you|u) (check|ask|use|look|include)
    (that|this|it) ?(s|is) (wrong|incorrect|not (right|correct|how|what|ok|okay|our|acceptable|allowed))|^(wrong|incorrect)|not like that|^(that s |thats |this is |it s |its )?(way |far |much |a bit |still )?too (long|short|wordy|formal|informal|casual|stiff|vague|technical|chatty|pushy|salesy|blunt|harsh|verbose|detailed|much|many)
    ^(where s|where is|wheres) the [^,]{1,30} again|^(missing|forgot)|(is|are) missing$|(is|are|s) (still )?(missing|wrong) again|(?<!(can|could|would|will|thank) )(you|u)( [^ ,]+){1,8} again$|^(you|u) (always|never) (forget|miss|leave|do|put|add|use|include|check)|^(shorter|longer|simpler|less [a-z]+)$`,
  denial: "^(no|nope|nah|not quite|stop|ugh|argh)",
  obligation: `must|(?<!(^|[ ])i )(should|(has|have|got|ought) to)|(?<!(^|[ ])(i|he|she|they|who|customer|client) )(needs?|requires?)|supposed to|^(make|be) sure|ensure|mandatory|required|i (d |would )?(prefer|rather)|(we|i) (want|expect) (?!to )[^ ,]+`,
  manner: `^${MANNER}(?= [^ ,])(?! (me|us) )`,
  method: `^${METHOD}(?= [^ ,])(?! (me|us) )`,
  action: `^${ACTION}(?= [^ ,])(?! (me|us|up) | an? (?![^,]+ (any|anyone|anything|every|each|whenever) ))`,
  convention: `^(we|our [a-z]+) (use|call|say|write|quote|sign|round|send|offer|give|ask|keep|put|book|bill|charge|work|report|measure|spell|refer|prefer|do|go|count|list|show|address|run|pay|ship|take|start)s?
    (go|goes|belongs?|comes?) (to|in|into|on|through|under|via|first|last|at|out|before|after)|gets? (?!need)[a-z]+ed (to|by|in|as|with)|(is|are|gets?) (only|called|written|spelled|quoted|shown|handled|sent|routed|billed|reserved|counted|rounded)|[a-z]+s (get|start|end|stay|count|take)|means|(isn ?t|aren ?t|not) [a-z]+ed any ?more|^[a-z]{3,}s( [^ ,]+){0,3} (go|get|${DONT}|are [a-z]+ed (by|in|as|to|with))|^(any|anything|all|every)( [^ ,]+){1,8} (is|are) (for|to be)`,
  replacement: `instead|rather than|^not(?= [^ ,])|(and|but) not|[a-z0-9]+ not (in |on |by |to |as |the |a |an |their |our )?[a-z0-9]+( [a-z]+)?$|only`,
  universal:
    "every|each(?! of)|(?<!if (there s|there are|they have|we have) )any|anything|anyone|unless|(before|after) (you|they|[a-z]+ing)|first(?=$| (and )?then| before)|then the",
  general: `when|if|until|before|after|first(?! (one|option|of))|all|everything|everyone|without|people|(over|above|under|below|more than|less than|at least|at most|max) #|up front|at the (top|end|start|bottom)|here$`,
  plural:
    "(?<!(the|these|those|their|my|his|her|all|all [a-z]+|it|that) )(?!thanks|always|perhaps|cheers|sounds|looks|works|says|wants|needs)[a-z]{2,}[^sui ]s",
  style: `tone|wording|format*|style|bullets?|bullet points?|headings?|subject( line)?|greetings?|sign ?offs?|signature|emojis?|exclamation*|jargon|acronyms?|abbreviations?|plain (english|language|words|text)|spelling|(first|last|full|sur) ?names?|units?|metric|decimals?|currency|time ?zones?|utc|# (h|hour) (clock|time|format)|sentences?|paragraphs?|words|short(er)?|brief(er)?|concise|formal|polite|sources?|caps|markdown|tables?|casual|friendly|in (english|french|german|spanish|italian|portuguese|dutch|polish)`,
  replies:
    "answers?|repl(y|ies)|respon(d|se|ses)|messages?|write|writing|your|me|us|customers?|clients?|users?|people|all|every|any|anything",
  particular: `^(thanks|thank you|thx|ta|cheers|great|perfect|good|nice|cool|lovely|looks good|sounds good|yes|yep|yeah|sure|awesome|got it)|^(now|next(?! time))|now$|for (now|me|him|her)|today|tonight|tomorrow|yesterday|this (morning|afternoon|week|one)|(that|other|first|second|third|last|next|same) (one|option|draft|version|message)|(my|the) other [a-z]+$|the same|(i|they) (just )?(pasted|sent|uploaded|attached|shared)|above$|as well|too$|yet|sorry|oops|whoops
    ^(?!if|when)[a-z]+ (it|that|this|him|her)(?! s)|he|she|his|her|him`,
  thisCaseOnly: `(for|on|in|with|to) (just )?(this|that) (one|[a-z]+ only)|(just|only) (for|on|in|with) (this|that|him|her|now)|for this (particular )?(?!(kind|type|sort|reason) )[a-z]+(?= ,|$)|(in|on) this (particular )?(case|order|ticket|booking|request|chat|conversation|reply|email|message|draft|account|deal|report)(?= ,|$)|for (now|today|the moment|the time being)|^today|today(?= ,|$)|tonight|this (time|week|month|morning|afternoon)|while [^,]{1,30} (is|are) (down|broken|away|off|closed|offline)|until (tomorrow|[a-z]+day)|temporar(y|ily)`,
  redraft: `^(make|keep) (it|that|this)( sound)?( a (bit|little|lot)| much| even)? (?!(over|under|after|later|together)( |$))([a-z]+er|more|less|short|brief|formal|casual|friendly|polite|warm|simple)
    ^(rewrite|reword|rephrase|redo|redraft|revise|shorten|lengthen|soften|simplify|trim)($| (it|that|this|again|please|(the|your) (draft|reply|answer)))|^(try|(write|say|do) (it|that)) again|^(tone|cut) (it|that) down
    ^(a (bit|little) |much |even )?(shorter|longer|simpler|friendlier|warmer|(more|less) (formal|casual|friendly|polite|concise|direct))( please|$)`,
  newDraft:
    "^(now )?(draft|compose|prepare|write)( me)? (an?|the)( [^ ,]+){0,2} (reply|response|answer|e ?mail|mail|message|letter|note|summary) (to|for|about)",
  emphasis: `always|never|ever|please|pls|plz|${DONT}|stop|again|just|also|from now on|(going|moving) forward|in (the )?future|(next|every|each) time|make sure( to)?|remember( to)?|any ?more|i told you( to)?|how many times|(that s|that is|this is) (wrong|incorrect|not right)|wrong|incorrect|do (that|this|it)|like (that|this)
    (you|u|we) (forgot( to)?|should( have| ve)?|shouldn t( have)?|must( not)?|need to|have to|can t|cannot|didn t|keep)|why did you|^(no|nope)|(?<=n )t|(?<=(it|that) )s`,
  exclusion:
    "exclude|omit|skip|drop|remove|cut( out)?|lose|ditch|hide|mask|redact|(leave|filter|take|keep|strip) (out|off)|^leave(?= [^,]+ (out|off))|(out|off)(?= of|$)|private|secret|confidential|free(?= for|$)",
  qualifier:
    "before|after|without|until|till|unless|except|over|above|under|below|(more|less|longer|shorter) than|only|other than|prefer",
  forCases: "^(for|with|on) (?!(the|this|that|my|now|example|instance) )([a-z]+ ){0,2}[a-z]+s$",
  when: "when(ever)?|if|every time|each time|any time",
  unless: "unless|except|other than|apart from|but not (for|when|if|on)",
};
