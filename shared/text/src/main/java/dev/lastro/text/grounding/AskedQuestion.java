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
                    + "|^\\W*(?:when|quando|como|que|(?:can|could|would|will) you|(?:você )?poderia)\\b");

    private static final Pattern INVERTED = Pattern.compile(
            "(?i)(?:^|[,:] )(?:(?:and|so|but) )?(?:do|does|did|(?<verb>is|are|was|were|am|can|could|may|must|should|will|would|has|have)) "
                    + "(?<pronoun>(?:i|we|you|he|she|it|they|there) )?(?<rest>.+)");

    private static final int MAX_QUESTIONS = 3;

    public static AskedQuestion of(String text) {
        return new AskedQuestion(text, text);
    }

    /** What to search for: the message without its courtesies, and each question in it that can stand alone. */
    public List<String> queries() {
        List<String> sentences = sentences();
        List<String> body = Framing.bodyOf(sentences);
        if (body.isEmpty() || (body.size() == 1 && body.equals(sentences))) {
            return List.of(text);
        }
        Stream<String> questions = body.stream()
                .filter(sentence ->
                        sentence.endsWith("?") && Vocabulary.topics(sentence).size() > 1)
                .limit(MAX_QUESTIONS);
        return Stream.concat(questions, Stream.of(String.join(" ", body)))
                .distinct()
                .toList();
    }

    /** What a "yes" would assert. Empty unless the last thing asked can be answered so. */
    Optional<String> affirmed() {
        return Framing.bodyOf(sentences()).reversed().stream()
                .filter(sentence ->
                        sentence.endsWith("?") || INVERTED.matcher(sentence).lookingAt())
                .findFirst()
                .filter(sentence -> !OPEN.matcher(sentence).find())
                .map(sentence -> inOrder(sentence.replaceAll("[¿?]", "").strip()) + ".");
    }

    /** The sentences that ask, or all of it if none has a question mark. */
    String asking() {
        String asking = Framing.bodyOf(sentences()).stream()
                .filter(sentence -> sentence.endsWith("?"))
                .collect(Collectors.joining(" "));
        return asking.isEmpty() ? text : asking;
    }

    private List<String> sentences() {
        return MarkdownStatements.in(text).stream().map(Statement::text).toList();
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
        return inverted.group("pronoun") + verb + inverted.group("rest");
    }
}
