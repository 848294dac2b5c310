package dev.lastro.text.grounding;

import dev.lastro.text.answer.Vocabulary;
import dev.lastro.text.grounding.Assertion.Reply;
import dev.lastro.text.grounding.Assertion.Role;
import dev.lastro.text.grounding.Statement.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides of each statement what it asserts, and which passages it relies on. */
record Assertions(AskedQuestion question, List<CitedPassage> passages, List<Statement> statements) {

    private static final Pattern YES_OR_NO =
            Pattern.compile("(?iU)^(?:(?<yes>yes|sim|sí)|no|não)\\s*(?:[,.!:;—–-]+\\s*|$)");
    private static final Pattern ELLIPTICAL =
            Pattern.compile("(?i)\\b(?:can|cannot|is|are|do|does|will|may|not|pode|podem|puede|não)\\b|n['’]t\\b");
    private static final Pattern POINTS_AHEAD =
            Pattern.compile("(?iU)\\b(?:here|below|follow\\w*|steps|aqui|abaixo|segu\\w+|passos|siguientes?)\\b");
    private static final Pattern HAS_VERB = Pattern.compile(
            "(?iU)\\b(?:is|are|was|were|can|cannot|must|will|has|have|does|not|never|é|são|podem?|devem?|tem|não|es|son|pueden?)\\b");
    private static final Pattern ACRONYM = Pattern.compile("\\b\\p{Lu}{3,}\\b");

    /** A statement of so few words is read with the line that leads in to it, or with the question. */
    private static final int FRAGMENT_WORDS = 4;

    /** How many words a heading or a lead-in may have that neither the passages nor the question have. */
    private static final int OWN_WORDS = 2;

    List<Assertion> list() {
        boolean asksYesOrNo = question.affirmed().isPresent();
        List<Assertion> assertions = new ArrayList<>();
        for (int position = 0; position < statements.size(); position++) {
            boolean isFirstClaim = assertions.stream().noneMatch(earlier -> earlier.role() == Role.CLAIM);
            assertions.add(read(position, asksYesOrNo && isFirstClaim, isFirstClaim));
        }
        return assertions;
    }

    private Assertion read(int position, boolean mayReply, boolean isFirstClaim) {
        Statement statement = statements.get(position);
        List<CitedPassage> cited = cited(position);
        if (statement.kind() == Kind.CODE) {
            boolean isCopied =
                    statement.text().lines().map(Assertions::squeezed).allMatch(squeezed(allText())::contains);
            return new Assertion(
                    statement,
                    isCopied ? Role.FRAMING : Role.CLAIM,
                    isCopied ? passages : cited,
                    statement.text(),
                    Reply.NEITHER,
                    isFirstClaim && !isCopied);
        }
        String asserted = Framing.assertedIn(statement.text());
        Reply reply = mayReply ? replyIn(asserted) : Reply.NEITHER;
        String rest = Framing.assertedIn(YES_OR_NO.matcher(asserted).replaceFirst(""));
        String meaning = Vocabulary.topics(rest).isEmpty() ? "" : rest;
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
        Assertion next = read(position + 1, false, false);
        return next.role() == Role.CLAIM && next.statement().kind() != Kind.CODE ? next.meaning() : "";
    }

    private static Reply replyIn(String asserted) {
        Matcher word = YES_OR_NO.matcher(asserted);
        if (word.lookingAt()) {
            return word.group("yes") != null ? Reply.YES : Reply.NO;
        }
        if (Vocabulary.topics(asserted).isEmpty()
                && ELLIPTICAL.matcher(asserted).find()
                && !asserted.endsWith(":")) {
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
        if (meaning.endsWith("?")) {
            return Role.FRAMING;
        }
        boolean introduces =
                (statement.kind() == Kind.HEADING || meaning.endsWith(":")) && position + 1 < statements.size();
        if (!introduces || addsItsOwn(meaning)) {
            return Role.CLAIM;
        }
        return HAS_VERB.matcher(meaning).find()
                        && !POINTS_AHEAD.matcher(meaning).find()
                ? Role.PREFACE
                : Role.FRAMING;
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
                .filter(earlier -> earlier.text().endsWith(":"))
                .map(leadIn -> leadIn.text() + " ")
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

    private static String squeezed(String code) {
        return code.replaceAll("[\\s\\\\]+", "");
    }
}
