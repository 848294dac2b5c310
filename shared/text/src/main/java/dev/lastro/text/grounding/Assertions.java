package dev.lastro.text.grounding;

import dev.lastro.text.answer.Vocabulary;
import dev.lastro.text.grounding.Assertion.Reply;
import dev.lastro.text.grounding.Assertion.Role;
import dev.lastro.text.grounding.Statement.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides of each statement what it asserts, and which passages it relies on. */
record Assertions(AskedQuestion question, List<CitedPassage> passages, List<Statement> statements) {

    private static final Pattern YES_OR_NO =
            Pattern.compile("(?iU)^(?:(?<yes>yes|sim|sí)|no|não)\\s*(?:[,.!:;—–-]+\\s*|$)");
    /** A courtesy, except in reply to a question that asks for a yes or a no. */
    private static final Pattern ASSENT = Pattern.compile(
            "(?iU)^\\W*(?:sure|certainly|of course|absolutely|claro|com certeza|por supuesto)\\s*(?:[,.!:]|$)");

    private static final Pattern RHETORICAL = Pattern.compile("(?iU)\\b(?:you know that|sabias? que)\\b");
    private static final Pattern SIGNATURE = Pattern.compile("(?:\\p{Lu}\\p{L}* ?){1,3}");
    private static final Pattern CODE_TOKEN = Pattern.compile("[\\w/~*$.-]*[\\w/~*$-]|[^\\s\\\\]");
    private static final Pattern ELLIPTICAL =
            Pattern.compile("(?i)\\b(?:can|cannot|is|are|do|does|will|may|not|pode|podem|puede|não)\\b|n['’]t\\b");

    private static final Pattern HAS_VERB = Pattern.compile(
            "(?iU)\\b(?:is|are|was|were|can|cannot|must|will|has|have|does|not|never|é|são|podem?|devem?|tem|não|es|son|pueden?)\\b");
    private static final Pattern ACRONYM = Pattern.compile("\\b\\p{Lu}{3,}\\b");

    /** A statement of so few words is read with the line that leads in to it, or with the question. */
    private static final int FRAGMENT_WORDS = 4;

    /** How many words a heading or a lead-in may have that neither the passages nor the question have. */
    private static final int OWN_WORDS = 2;

    List<Assertion> list() {
        Optional<String> affirmed = question.affirmed();
        List<Assertion> assertions = new ArrayList<>();
        for (int position = 0; position < statements.size(); position++) {
            boolean isFirstClaim = assertions.stream().noneMatch(earlier -> earlier.role() == Role.CLAIM);
            String text = statements.get(position).text();
            Reply reply = affirmed.filter(
                            asked -> isFirstClaim || YES_OR_NO.matcher(text).lookingAt())
                    .map(asked -> replyIn(text, asked))
                    .orElse(Reply.NEITHER);
            assertions.add(read(position, reply, isFirstClaim));
        }
        return assertions;
    }

    private Assertion read(int position, Reply reply, boolean isFirstClaim) {
        Statement statement = statements.get(position);
        List<CitedPassage> cited = cited(position);
        if (statement.kind() == Kind.CODE) {
            List<String> known = codeTokens(allText());
            boolean isCopied =
                    statement.text().lines().allMatch(line -> Collections.indexOfSubList(known, codeTokens(line)) >= 0);
            return new Assertion(
                    statement,
                    isCopied ? Role.FRAMING : Role.CLAIM,
                    isCopied ? passages : cited,
                    statement.text(),
                    Reply.NEITHER,
                    isFirstClaim && !isCopied);
        }
        String asserted = Framing.assertedIn(statement.text());

        String rest = Framing.assertedIn(YES_OR_NO.matcher(asserted).replaceFirst(""));
        String meaning = Vocabulary.topics(rest).isEmpty() ? "" : rest;
        if (reply == Reply.NEITHER
                && meaning.isEmpty()
                && YES_OR_NO.matcher(asserted).lookingAt()) {
            if (explanation(position).isEmpty()) {
                return new Assertion(statement, Role.CLAIM, cited, "", replyIn(asserted, ""), isFirstClaim);
            }
            // What it affirms is not known, so the verifier gets the question as it is.
            meaning = question.asking() + " " + asserted;
        }
        Role role = reply != Reply.NEITHER ? Role.CLAIM : roleOf(position, meaning);
        if (role == Role.FRAMING) {
            return new Assertion(statement, role, passages, "", reply, /* opens= */ false);
        }
        if (reply != Reply.NEITHER && meaning.isEmpty()) {
            return new Assertion(statement, role, cited, explanation(position), reply, isFirstClaim);
        }
        boolean isFragment = statement.words() <= FRAGMENT_WORDS
                && reply == Reply.NEITHER
                && !HAS_VERB.matcher(meaning).find();
        return new Assertion(
                statement,
                role,
                cited,
                isFragment ? context(position, isFirstClaim) + meaning : meaning,
                reply,
                isFirstClaim && role == Role.CLAIM);
    }

    /** A bare yes or no is read with the sentence after it, if that relies on the same passages. */
    private String explanation(int position) {
        if (position + 1 == statements.size() || !cited(position + 1).equals(cited(position))) {
            return "";
        }
        Assertion next = read(position + 1, Reply.NEITHER, /* isFirstClaim= */ false);
        return next.role() == Role.CLAIM && next.statement().kind() != Kind.CODE ? next.meaning() : "";
    }

    private static Reply replyIn(String statement, String affirmed) {
        String asserted = Framing.assertedIn(statement);
        Matcher word = YES_OR_NO.matcher(asserted);
        if (word.lookingAt()) {
            return word.group("yes") != null ? Reply.YES : Reply.NO;
        }
        if (ASSENT.matcher(statement).lookingAt() && !Vocabulary.isNegative(asserted)) {
            return Reply.YES;
        }
        Set<String> topics = Vocabulary.topics(asserted);
        boolean repeatsTheQuestion =
                topics.isEmpty() || (topics.equals(Vocabulary.topics(affirmed)) && !Vocabulary.isNegative(affirmed));
        if (repeatsTheQuestion && ELLIPTICAL.matcher(asserted).find() && !asserted.endsWith(":")) {
            return Vocabulary.isNegative(asserted) ? Reply.NO : Reply.YES;
        }
        return Reply.NEITHER;
    }

    private Role roleOf(int position, String meaning) {
        Statement statement = statements.get(position);
        if (meaning.isEmpty()) {
            return Role.FRAMING;
        }
        if (!statement.marks().isEmpty()) {
            return Role.CLAIM;
        }
        boolean signs = position > 0
                && Framing.isSignOff(statements.get(position - 1).text())
                && SIGNATURE.matcher(meaning).matches();
        if (signs || (meaning.endsWith("?") && !RHETORICAL.matcher(meaning).find())) {
            return Role.FRAMING;
        }
        boolean introduces =
                (statement.kind() == Kind.HEADING || meaning.endsWith(":")) && position + 1 < statements.size();
        if (!introduces || addsItsOwn(meaning)) {
            return Role.CLAIM;
        }
        boolean mayAssert =
                HAS_VERB.matcher(meaning).find() || Vocabulary.topics(meaning).size() > OWN_WORDS;
        return mayAssert ? Role.PREFACE : Role.FRAMING;
    }

    private boolean addsItsOwn(String meaning) {
        String known = question.text() + "\n" + allText();
        Set<String> own = Vocabulary.topics(meaning);
        own.removeAll(Vocabulary.subjects(question.text()));
        passages.forEach(passage -> passage.lines().forEach(line -> own.removeAll(line.subjects())));
        return own.size() > OWN_WORDS
                || ACRONYM.matcher(meaning).results().anyMatch(name -> !known.contains(name.group()));
    }

    private String context(int position, boolean isFirstClaim) {
        if (statements.get(position).kind() != Kind.ITEM) {
            return isFirstClaim && statements.get(position).kind() == Kind.SENTENCE ? question.asking() + " " : "";
        }
        return statements.subList(0, position).reversed().stream()
                .filter(earlier -> earlier.kind() != Kind.ITEM)
                .findFirst()
                .filter(earlier ->
                        earlier.kind() == Kind.HEADING || earlier.text().endsWith(":"))
                .map(leadIn -> leadIn.text().replaceFirst(":?$", ": "))
                .orElse("");
    }

    /** One mark often stands for a run of sentences: so its own, or else the next, or else the last before it. */
    private List<CitedPassage> cited(int position) {
        return Stream.concat(statements.stream().skip(position), statements.subList(0, position).reversed().stream())
                .map(Statement::marks)
                .filter(marks -> !marks.isEmpty())
                .findFirst()
                .map(marks -> passages.stream()
                        .filter(passage -> marks.contains(passage.number()))
                        .toList())
                .orElse(passages);
    }

    private String allText() {
        return passages.stream().map(CitedPassage::text).collect(Collectors.joining("\n"));
    }

    /** A path or an option is one token, so that its start is no copy of it. */
    private static List<String> codeTokens(String code) {
        return CODE_TOKEN.matcher(code).results().map(MatchResult::group).toList();
    }
}
