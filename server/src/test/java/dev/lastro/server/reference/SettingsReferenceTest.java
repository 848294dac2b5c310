package dev.lastro.server.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.models.ModelSettings;
import dev.lastro.models.hub.HubSettings;
import dev.lastro.runtime.broker.QueueInspector;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;

/**
 * A table documents a setting by its whole name, or by the rest of it in a column headed {@code Under `lastro.x.`}.
 * Braces list alternatives, and {@code `.y`} stands beside the setting named last in the cell.
 */
class SettingsReferenceTest {

    private static final Set<String> IN_CODE = inCode();

    @Test
    void everySettingHasARowInATable() {
        Set<String> undocumented = new TreeSet<>(IN_CODE);
        undocumented.removeAll(inTables());

        assertThat(IN_CODE).contains("lastro.admin-key", "lastro.worker.retry.cap", "lastro.models.NAME.api-key");
        assertThat(undocumented).isEmpty();
    }

    @Test
    void everySettingThatTheManualNamesExists() {
        Set<String> named = inTables();
        Text.MANUAL.lines().forEach(line -> named.addAll(namedIn(line, "")));
        named.removeAll(QueueInspector.QUEUES);
        named.removeAll(List.of("lastro.jar", "lastro.env"));
        // The exchange and the attributes of spans start as settings do, and the code spells them out.
        named.removeIf(name -> Text.SOURCE.contains('"' + name + '"') || Text.DEFAULTS.contains(name + ":"));

        assertThat(named)
                .filteredOn(name -> IN_CODE.stream().noneMatch(setting -> (setting + ".").startsWith(name + ".")))
                .isEmpty();
    }

    private static Set<String> inCode() {
        Stream<String> bound = Annotated.with(ConfigurationProperties.class)
                .flatMap(type ->
                        leaves(type.getAnnotation(ConfigurationProperties.class).value(), type));
        Stream<String> readByName = Text.find(
                        "(?:(?<!System\\.)getProperty\\(\"|\"\\$\\{)(lastro\\.[a-z.-]+)", Text.SOURCE)
                .map(use -> use.group(1));
        return Stream.of(
                        bound,
                        readByName,
                        leaves("lastro.models.NAME", ModelSettings.class),
                        leaves("lastro.hub", HubSettings.class))
                .flatMap(names -> names)
                .collect(Collectors.toSet());
    }

    private static Stream<String> leaves(String name, Class<?> type) {
        if (!type.isRecord()) {
            return Stream.of(name);
        }
        return Stream.of(type.getRecordComponents())
                .flatMap(part ->
                        leaves(name + "." + DataObjectPropertyName.toDashedForm(part.getName()), part.getType()));
    }

    private static Set<String> inTables() {
        Set<String> names = new TreeSet<>();
        Text.tables(Text.MANUAL).forEach(table -> {
            for (int column = 0; column < table.getFirst().size(); column++) {
                String header = table.getFirst().get(column);
                String prefix = Text.find("[Uu]nder `(lastro[^`]*?)\\.?`", header)
                        .map(under -> under.group(1) + ".")
                        .collect(Collectors.joining());
                if (!prefix.isEmpty() || header.contains("Setting")) {
                    for (List<String> row : table.subList(1, table.size())) {
                        names.addAll(namedIn(row.get(column), prefix));
                    }
                }
            }
        });
        return names;
    }

    private static List<String> namedIn(String text, String prefix) {
        List<String> names = new ArrayList<>();
        for (String span : Text.spans(text).toList()) {
            if (span.startsWith(".") && !names.isEmpty()) {
                names.add(names.getLast().replaceFirst("\\.[^.]+$", span));
            } else if ((prefix + span).startsWith("lastro.")) {
                String name = (prefix + span).replaceFirst("\\.\\*?$|[=: ].*", "");
                expand(name.replace("LANE", "{live,bulk}")).forEach(names::add);
            }
        }
        return names;
    }

    private static Stream<String> expand(String name) {
        Matcher braces = Pattern.compile("\\{([^}]*)}").matcher(name);
        return braces.find()
                ? Stream.of(braces.group(1).split(",")).flatMap(choice -> expand(braces.replaceFirst(choice)))
                : Stream.of(name);
    }
}
