package dev.lastro.text.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.text.language.Language;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryLanguageTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Wer waren die Opfer in der Schlacht?     | ENGLISH    | true
            Onde ficam os dados dos meus clientes?   | ENGLISH    | true
            Where is the data of my customers kept?  | PORTUGUESE | true
            Where is the data of my customers kept?  | CHINESE    | true
            退款需要多长时间                           | ENGLISH    | true
            退款需要多长时间                           | CHINESE    | false
            When did he die in the war?              | ENGLISH    | false
            die cast                                 | ENGLISH    | false
            Qual é o prazo para a devolução?         | PORTUGUESE | false
            Ar tai yra per daug, ar ne?              | LITHUANIAN | false
            """)
    void aQueryIsForeignOnlyOnClearSigns(String query, Language passage, boolean expected) {
        QueryLanguage language = new QueryLanguage(AnalysedQuery.of(query, Set.of(passage)));

        assertThat(language.isForeignTo(passage, any -> true)).isEqualTo(expected);
        assertThat(language.isForeignTo(passage, passage::equals)).isFalse();
    }
}
