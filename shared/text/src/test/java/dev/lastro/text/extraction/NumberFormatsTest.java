package dev.lastro.text.extraction;

import static dev.lastro.text.extraction.Parsing.read;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.apache.poi.ss.usermodel.CellPropertyType;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.ss.util.CellUtil;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberFormatsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        0"%"                | 15         | 15%
        "Yes";;"No"         | 0          | No
        ;;;                 | 777        | ''
        0;;0                | -5         | ''
        "R$" #,##0.00       | 1234.5     | R$ 1,234.50
        0.0%                | 0.075      | 7.5%
        [>100][RED]0;0      | 111        | 111
        [>100]0.0           | 111        | 111.0
        000\\.000\\.000\\-00 | 1234567890 | 012.345.678-90
        00000\\-000         | 1310100    | 01310-100
        General\\ "kg"      | 2.25       | 2.25 kg
        General_)           | 111        | 111
        0\\ "general"       | 2          | 2 general
        "until" h:mm;@      | 39066.75   | 18:00
        \\t\\o\\ h:mm;@    | 39066.75   | 18:00
        0.0;@               | -5         | -5.0
        "R$" 0;[Red]"R$" 0  | -5         | -R$ 5
        0;[Red]\\(0\\)      | -5         | (5)
        0" (kg)";[Red]0" (kg)" | -5      | -5 (kg)
        0;[Red]0" loss"     | -5         | 5 loss
        0.00;-0.00;         | 0          | ''
        0;                  | -5         | ''
        0;[White]-0         | -5         | ''
        0;[White]-0         | 0          | 0
        0;-0;[White]0       | 0          | ''
        [White][<10]0;0     | 5          | ''
        [White][<10]0;0     | 10         | 10
        [Color2]0           | 5          | ''
        0;-0;"-"??          | 0          | -
        "\\"0;"\\"\\-0      | -5         | \\-5
        '#\\ ?/8\\"'        | 111.5      | 111 4/8
        """)
    void aNumberShowsAsItsFormatSays(String format, double value, String shown) throws IOException {
        try (Workbook workbook = WorkbookFactory.create(true)) {
            Row row = Samples.sheet(workbook, "Values", List.of("A", "B", "C"), List.of("x", value, "y"))
                    .getRow(1);
            CellUtil.setCellStyleProperty(
                    row.getCell(1),
                    CellPropertyType.DATA_FORMAT,
                    workbook.createDataFormat().getFormat(format));

            assertThat(read("a.xlsx", Samples.bytes(workbook::write)).text()).endsWith("| x | " + shown + " | y |");
        }
    }
}
