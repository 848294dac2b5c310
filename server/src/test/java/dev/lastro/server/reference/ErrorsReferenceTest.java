package dev.lastro.server.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.WriteError;
import dev.lastro.index.document.FingerprintedWrite;
import dev.lastro.index.document.Verdict;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Version;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.http.ProblemHandler;
import dev.lastro.text.extraction.Extraction;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.http.HttpStatus;

/** Codes are read from the source, at each place where a refusal or a failure is made. */
class ErrorsReferenceTest {

    /** A constructor's argument: a string, or an expression such as {@code e.code()}. */
    private static final String CODE = "\\s*([^,]+),";

    @Test
    void theTableOfProblemsHasExactlyTheCodesOfTheApiEachUnderItsStatus() {
        Set<String> inCode = new TreeSet<>();
        for (ErrorCode code : EnumSet.complementOf(EnumSet.of(ErrorCode.UNKNOWN))) {
            Stream.of(new ApiException(code, ""), ApiException.unavailable(code, ""))
                    .forEach(refusal -> add(inCode, ProblemHandler.statusOf(refusal), Stream.of(code.label())));
        }

        Set<String> documented = new TreeSet<>();
        for (List<String> row : rowsUnder("Status")) {
            add(documented, HttpStatus.valueOf(Integer.parseInt(row.getFirst().strip())), Text.spans(row.get(1)));
        }

        // What Spring or Tomcat refuses has the name of its status as its code.
        Set<String> standard = new TreeSet<>();
        Stream.of(HttpStatus.values())
                .forEach(status -> add(standard, status, Stream.of(status.name().toLowerCase(Locale.ROOT))));
        documented.removeIf(code -> standard.contains(code) && !inCode.contains(code));
        assertThat(inCode).contains("400 invalid", "409 rebuild_required", "503 queue_full", "503 overloaded");
        assertThat(documented).containsExactlyInAnyOrderElementsOf(inCode);
    }

    @Test
    void theTableOfFailedWritesHasExactlyTheCodesOfDeadLetters() {
        Stream<String> thrown = codesAt("new Failure\\.(?:Permanent|Transient)\\([^,]+,");
        Stream<String> filed = codesAt("Letter\\.Dead\\.at\\([^,]+,[^,]+,");
        Stream<String> judged = Stream.of(Verdict.values())
                .flatMap(verdict -> verdict.refusal(Version.numbered(1)).stream())
                .map(WriteError::code);
        Set<String> inCode =
                Stream.of(thrown, filed, judged).flatMap(codes -> codes).collect(Collectors.toSet());

        assertThat(rowsUnder("A failed write's code").stream().flatMap(row -> Text.spans(row.getFirst())))
                .containsExactlyInAnyOrderElementsOf(inCode);
    }

    private static Stream<String> codesAt(String call) {
        return Text.find(call + CODE, Text.SOURCE).flatMap(made -> codes(made.group(1)));
    }

    /** A new way of computing a code fails here, so that it cannot slip past the manual. */
    private static Stream<String> codes(String argument) {
        if (argument.matches("\"[a-z_]+\"")) {
            return Stream.of(argument.replace("\"", ""));
        }
        return switch (argument) {
            case "e.code()" ->
                Stream.of(InvalidWriteException.class.getFields())
                        .map(constant -> constant.getName().toLowerCase(Locale.ROOT));
            case "\"model_\" + failure.kind().code()" ->
                Text.find("case ([A-Z_, ]+) -> blame\\(", Text.SOURCE)
                        .flatMap(kinds -> Stream.of(kinds.group(1).split(", ")))
                        .map(kind -> "model_" + kind.toLowerCase(Locale.ROOT));
            case "cause.code()", "Extraction.Cause.UNREADABLE.code()" ->
                Stream.of(Extraction.Cause.values()).map(Extraction.Cause::code);
            case "FingerprintedWrite.OVERDUE.code()" -> Stream.of(FingerprintedWrite.OVERDUE.code());
            // The code of another failure, which is counted where that is made.
            case "spent.code()" -> Stream.empty();
            default -> throw new AssertionError("Tell this test which codes this can be: " + argument);
        };
    }

    private static void add(Set<String> problems, HttpStatus status, Stream<String> codes) {
        codes.forEach(code -> problems.add(status.value() + " " + code));
    }

    private static List<List<String>> rowsUnder(String header) {
        return Text.tables(Text.page("api.md"))
                .filter(table -> table.getFirst().getFirst().strip().equals(header))
                .flatMap(table -> table.stream().skip(2))
                .toList();
    }
}
