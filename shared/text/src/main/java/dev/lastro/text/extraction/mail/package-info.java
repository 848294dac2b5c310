/** Readers of Internet mail, mailboxes and Outlook messages. */
@NullMarked
package dev.lastro.text.extraction.mail;

import org.jspecify.annotations.NullMarked;
