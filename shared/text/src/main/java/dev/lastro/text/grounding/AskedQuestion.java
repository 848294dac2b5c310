package dev.lastro.text.grounding;

import dev.lastro.text.answer.Vocabulary;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The question that an answer is read with.
 *
 * @param text the question made whole, if it was a follow-up
 * @param stated all that the person wrote. An answer may repeat its figures and links
 */
public record AskedQuestion(String text, String stated) {

    private static final Pattern OPEN = Pattern.compile(
            "(?iU)\\b(?:who|whom|whose|what|which|where|why|how|quem|qua(?:l|is)|onde|quant[oa]s?|o qu[eê]|por ?qu[eê]|qué|cuál(?:es)?|dónde|cuándo|cuánt[oa]s?|cómo|quién)\\b"
                    + "|^\\W*(?:when|quando|como|que|(?:você )?poderia)\\b"
                    + "|^\\W*(?:can|could|would|will) you (?:please|tell|remind|explain|clarify|describe|summari[sz]e|show|list|give|help|walk)\\b");

    private static final Pattern INDIRECT = Pattern.compile(
            "(?iU)\\b(?:know|wonder\\w*|tell (?:me|us)|check|confirm\\w*|saber|dizer) (?:whether|if|se|si) (?<asked>.+?)(?:,? (?:please|por favor))?[.?!]*$");

    /** "How do I check if it has shipped?" asks for a way, not for a yes. */
    private static final Pattern ASKS_HOW = Pattern.compile("(?iU)\\b(?:how|where|como|onde|cómo|dónde)\\b");

    private static final Pattern INVERTED = Pattern.compile(
            "(?i)(?:^|[,:] )(?:(?:and|so|but) )?(?:do|does|did|(?<verb>is|are|was|were|am|can|could|may|must|should|will|would|has|have)) "
                    + "(?<pronoun>(?:i|we|you|he|she|it|they|there) )?(?<rest>.+)");

    /** People end a sentence with a new line alone. After a comma, the line is a name under a sign-off. */
    private static final Pattern NEW_SENTENCE = Pattern.compile("(?<!,)\\n(?=\\p{Lu})");

    /** And they begin one in lower case. Four letters before the stop rule out most abbreviations. */
    private static final Pattern LOWER_CASE_SENTENCE = Pattern.compile("(?<=\\p{L}{4}[.!?])[ \\n]+(?=\\p{Ll})");

    /** With no question mark, there is no question that a wrapped line could cut in two. */
    private static final Pattern ANY_LINE = Pattern.compile("(?<![,\\n])\\n(?=\\p{Ll})");

    private static final Pattern SIGNATURE = Pattern.compile("(?s)\\n-- ?\\n.*");
    private static final int MAX_QUESTIONS = 3;

    public static AskedQuestion of(String text) {
        return new AskedQuestion(text, text);
    }

    /**
     * What to search for: the message without its courtesies, and each question in it that can stand alone. With no
     * question mark, any sentence may be the question.
     */
    public List<String> queries() {
        List<String> sentences = sentencesOf(inParagraphs());
        List<String> body = Framing.bodyOf(sentences);
        if (body.isEmpty()
                || (body.size() == 1
                        && body.equals(sentences)
                        && !SIGNATURE.matcher(text).find())) {
            return List.of(text);
        }
        long marks = body.stream().filter(sentence -> sentence.endsWith("?")).count();
        List<String> asking = body.stream()
                .filter(sentence -> sentence.endsWith("?") || marks == 0)
                .filter(sentence -> Vocabulary.topics(sentence).size() > (marks <= 1 ? 0 : 1))
                .toList();
        // Small talk comes before a request.
        int skipped = marks == 0 ? Math.max(0, asking.size() - MAX_QUESTIONS) : 0;
        return Stream.concat(asking.stream().skip(skipped).limit(MAX_QUESTIONS), Stream.of(String.join(" ", body)))
                .distinct()
                .toList();
    }

    /** The text, with a blank line wherever a hasty writer seems to have begun a sentence. */
    private String inParagraphs() {
        String parted = LOWER_CASE_SENTENCE
                .matcher(NEW_SENTENCE.matcher(text).replaceAll("\n\n"))
                .replaceAll("\n\n");
        return text.contains("?") ? parted : ANY_LINE.matcher(parted).replaceAll("\n\n");
    }

    /** What a "yes" would assert. Empty unless the last thing asked can be answered so. */
    Optional<String> affirmed() {
        return Framing.bodyOf(sentencesOf(text)).reversed().stream()
                .filter(sentence -> sentence.endsWith("?")
                        || INVERTED.matcher(sentence).lookingAt()
                        || INDIRECT.matcher(sentence).find())
                .findFirst()
                .flatMap(AskedQuestion::affirm);
    }

    private static Optional<String> affirm(String sentence) {
        Matcher indirect = INDIRECT.matcher(sentence);
        if (indirect.find()
                && !ASKS_HOW.matcher(sentence.substring(0, indirect.start())).find()) {
            return Optional.of(indirect.group("asked") + ".");
        }
        return OPEN.matcher(sentence).find() ? Optional.empty() : Optional.of(asStatement(sentence));
    }

    /** For an answer that takes it as a yes-or-no question, as "Is it open where I live?" is, whatever it seems to ask. */
    String affirmedByAYes() {
        return affirmed().orElseGet(() -> asStatement(asking()));
    }

    private static String asStatement(String question) {
        return inOrder(question.replaceAll("[¿?]", "").strip()) + ".";
    }

    /** The sentences that ask, or all of it if none has a question mark. */
    String asking() {
        String asking = Framing.bodyOf(sentencesOf(text)).stream()
                .filter(sentence -> sentence.endsWith("?"))
                .collect(Collectors.joining(" "));
        return asking.isEmpty() ? text : asking;
    }

    private static List<String> sentencesOf(String message) {
        return MarkdownStatements.in(SIGNATURE.matcher(message).replaceFirst("")).stream()
                .map(Statement::text)
                .toList();
    }

    /** Portuguese and Spanish ask in the order in which they state. */
    private static String inOrder(String question) {
        Matcher inverted = INVERTED.matcher(question);
        if (!inverted.find()) {
            return question;
        }
        if (inverted.group("pronoun") == null) {
            // Where a longer subject ends is not known. A model reads the sentence better without its verb than with
            // one misplaced.
            return inverted.group("rest");
        }
        String verb =
                inverted.group("verb") == null ? "" : inverted.group("verb").toLowerCase(Locale.ROOT) + " ";
        // Those who are asked "Do you ship abroad?" wrote the passages, as "we".
        String subject = inverted.group("pronoun").equalsIgnoreCase("you ") ? "we " : inverted.group("pronoun");
        return subject + verb + inverted.group("rest");
    }
}
