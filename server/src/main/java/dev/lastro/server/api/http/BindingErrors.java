package dev.lastro.server.api.http;

import dev.lastro.server.api.error.ApiException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.exc.InvalidFormatException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Says which field or parameter of a request could not be read, without quoting its value. */
final class BindingErrors {
    private BindingErrors() {}

    /** Empty for a failure of another kind. */
    static Optional<ApiException> explain(Exception thrown) {
        return switch (thrown) {
            case HttpMessageNotReadableException e -> Optional.of(ofBody(e.getCause()));
            case MethodArgumentTypeMismatchException e ->
                Optional.of(ApiException.invalid("\"" + e.getName() + "\" " + expected(e.getRequiredType())));
            default -> Optional.empty();
        };
    }

    private static ApiException ofBody(@Nullable Throwable cause) {
        return switch (cause) {
            case null -> ApiException.invalid("The request needs a JSON object as its body");
            case UnrecognizedPropertyException e ->
                ApiException.invalid("unknown field \"" + e.getPropertyName() + "\"; the fields here are "
                        + e.getKnownPropertyIds().stream()
                                .map(String::valueOf)
                                .sorted()
                                .collect(Collectors.joining(", ")));
            case StreamConstraintsException e -> ApiException.tooLarge("The body is too large, or nested too deeply");
            case InvalidFormatException e
            when e.getTargetType().isEnum() ->
                ApiException.invalid(
                        fieldOf(e) + " must be " + anyOf(e.getTargetType().getEnumConstants()));
            case JacksonException e
            when !e.getPath().isEmpty() && (e instanceof DatabindException || e instanceof InputCoercionException) ->
                ApiException.invalid(fieldOf(e) + " has the wrong type or form");
            default -> ApiException.invalid("The body is not a valid JSON object");
        };
    }

    private static String fieldOf(JacksonException failure) {
        return "\"" + failure.getPath().getFirst().getPropertyName() + "\"";
    }

    private static String anyOf(Object[] constants) {
        List<String> labels = Stream.of(constants)
                .map(constant -> constant.toString().toLowerCase(Locale.ROOT))
                .toList();
        return labels.size() == 1
                ? labels.getFirst()
                : String.join(", ", labels.subList(0, labels.size() - 1)) + " or " + labels.getLast();
    }

    private static String expected(@Nullable Class<?> type) {
        if (Instant.class.equals(type)) {
            return "must be a time such as 2030-01-31T12:00:00Z";
        }
        return boolean.class.equals(type) ? "must be true or false" : "must be a whole number";
    }
}
