package dev.lastro.text.redaction;

import dev.lastro.text.language.WordLists;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

final class Emails {

    private static final String LOCAL = "[\\p{L}\\p{N}._%+'-]";
    private static final Pattern FILE_NAME = Pattern.compile("(?i).*@\\dx\\.(?:png|jpe?g|gif|svg|webp)");

    private static final Set<String> ROLES =
            new WordLists(Emails.class).of("role").keySet();
    private static final Pattern PARTS = Pattern.compile("[._-]");
    private static final Pattern REMOTE_PATH = Pattern.compile(":(?:~|/?[a-z][\\w.-]*/[a-z])");
    private static final Pattern REGION = Pattern.compile("[._-](?:eu|us|uk|br|pt|es|de|fr|en|emea|latam|apac)$");

    static final Detector DETECTOR = new Detector(
            PersonalData.EMAIL,
            Pattern.compile("(?<![\\p{L}\\p{N}])[\\p{L}\\p{N}]" + LOCAL
                    + "{0,127}+@(?:[\\p{L}\\p{N}-]{1,63}+\\.){1,8}\\p{L}{2,24}"),
            match -> !FILE_NAME.matcher(match.text()).matches());

    private Emails() {}

    /** A team's mailbox, such as customer.service@, or the login of a remote, such as git@host:team/repo. */
    static boolean namesNobody(PatternMatch address) {
        String local = StringUtils.stripAccents(
                StringUtils.substringBefore(address.text(), '@').toLowerCase(Locale.ROOT));
        return ROLES.contains(local.replaceAll("[._-]", ""))
                || PARTS.splitAsStream(REGION.matcher(local).replaceFirst("")).allMatch(ROLES::contains)
                || REMOTE_PATH.matcher(address.after()).lookingAt();
    }

    /** By the same address, or by its domain or one above it. */
    static boolean isCoveredBy(String address, String allowed) {
        String domain = StringUtils.stripStart(allowed, "@").toLowerCase(Locale.ROOT);
        String lower = address.toLowerCase(Locale.ROOT);
        return lower.equals(domain)
                || (!domain.contains("@") && (lower.endsWith("@" + domain) || lower.endsWith("." + domain)));
    }
}
