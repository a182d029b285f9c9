### The functions of formulas, as the editor lists them. docs/formulas.md has the same texts.

# Only the names of the parameters are words. Square brackets mark what may be left out.
FormulaFunctionSignature =
    { $function ->
       *[IF] IF(condition, then, else)
        [IS_INITIAL] IS_INITIAL(value)
        [IS_INTEGER] IS_INTEGER(value)
        [SKIP_RECORD] SKIP_RECORD()
        [SKIP_RECORD_AS_ERROR] SKIP_RECORD_AS_ERROR()
        [ABORT_PACKAGE] ABORT_PACKAGE()
        [ALPHA] ALPHA(text, length)
        [CONCATENATE] CONCATENATE(text, text, …)
        [CONDENSE] CONDENSE(text)
        [CONDENSE_NO_GAPS] CONDENSE_NO_GAPS(text)
        [LEFT] LEFT(count, text)
        [RIGHT] RIGHT(count, text)
        [SUBSTRING] SUBSTRING(text, offset, length)
        [L_TRIM] L_TRIM(text)
        [R_TRIM] R_TRIM(text)
        [LTRIM] LTRIM(text, pattern)
        [RTRIM] RTRIM(text, pattern)
        [REPLACE_ALL] REPLACE_ALL(old, new, text)
        [REPLACE_FIRST] REPLACE_FIRST(old, new, text)
        [SHIFT_LEFT] SHIFT_LEFT(count, text)
        [SHIFT_RIGHT] SHIFT_RIGHT(count, text)
        [STR_LEN] STR_LEN(text)
        [TOUPPER] TOUPPER(text)
        [TOLOWER] TOLOWER(text)
        [ABS] ABS(number)
        [SIGN] SIGN(number)
        [NEGATIVE] NEGATIVE(number)
        [TRUNC] TRUNC(number)
        [FRAC] FRAC(number)
        [CEIL] CEIL(number)
        [FLOOR] FLOOR(number)
        [ROUND] ROUND(number, decimals)
        [SQRT] SQRT(number)
        [MIN] MIN(number, number, …)
        [MAX] MAX(number, number, …)
        [DIV] DIV(number, divisor)
        [MOD] MOD(number, divisor)
        [UNIT_CONVERSION] UNIT_CONVERSION(from, to, quantity)
        [ADD_TO_DATE] ADD_TO_DATE(date, days)
        [DATE_DIFF] DATE_DIFF(date, later)
        [DATECONV] DATECONV(text, format, separator)
        [DATE_YEAR] DATE_YEAR(date)
        [DATE_HALFYEAR] DATE_HALFYEAR(date)
        [DATE_QUARTER] DATE_QUARTER(date)
        [DATE_QUARTER1] DATE_QUARTER1(date)
        [DATE_MONTH] DATE_MONTH(date)
        [DATE_MONTH2] DATE_MONTH2(date)
        [DATE_WEEK] DATE_WEEK(date)
        [DATE_WEEKDAY] DATE_WEEKDAY(date)
        [DATE_WEEKDAY1] DATE_WEEKDAY1(date)
        [DATE_FISCPER] DATE_FISCPER(date[, variant])
        [DATE_FISCPER3] DATE_FISCPER3(date[, variant])
        [DATE_FISCYEAR] DATE_FISCYEAR(date[, variant])
        [FIRST_DAY_OF_MONTH] FIRST_DAY_OF_MONTH(date)
        [LAST_DAY_OF_MONTH] LAST_DAY_OF_MONTH(date)
        [CALMONTH_FISCPER] CALMONTH_FISCPER(month[, variant])
        [FISCPER_CALMONTH] FISCPER_CALMONTH(period[, variant])
        [FISCPER_FISCPER3] FISCPER_FISCPER3(period)
        [FISCPER_FISCYEAR] FISCPER_FISCYEAR(period)
        [MONTH_YEAR] MONTH_YEAR(month)
        [MONTH_HALFYEAR] MONTH_HALFYEAR(month)
        [MONTH_QUARTER] MONTH_QUARTER(month)
        [MONTH_QUARTER1] MONTH_QUARTER1(month)
        [MONTH2_HALFYEAR] MONTH2_HALFYEAR(month)
        [MONTH2_QUARTER1] MONTH2_QUARTER1(month)
        [QUARTER_HALFYEAR] QUARTER_HALFYEAR(quarter)
        [QUARTER_QUARTER1] QUARTER_QUARTER1(quarter)
        [QUARTER1_HALFYEAR] QUARTER1_HALFYEAR(quarter)
        [QUARTER_YEAR] QUARTER_YEAR(quarter)
        [WEEK_FIRST_DAY] WEEK_FIRST_DAY(week)
    }

# What each function gives.
FormulaFunctionHelp =
    { $function ->
       *[IF] One of two values. The other is not calculated.
        [IS_INITIAL] X if the value is blank or zero.
        [IS_INTEGER] X for a whole number, or a text that has only digits.
        [SKIP_RECORD] Drops the record without an error.
        [SKIP_RECORD_AS_ERROR] Makes the record an error.
        [ABORT_PACKAGE] Ends the package and turns the request red.
        [ALPHA] Pads digits with leading zeros. Other text stays.
        [CONCATENATE] The texts in a row, as with &.
        [CONDENSE] Without outer blanks, and with single inner ones.
        [CONDENSE_NO_GAPS] Without any blanks.
        [LEFT] The first characters.
        [RIGHT] The last characters before any trailing blanks.
        [SUBSTRING] A part of the text. The first offset is 0.
        [L_TRIM] Without leading blanks.
        [R_TRIM] Without trailing blanks.
        [LTRIM] Without the leading characters that match, such as '0' or '\s'.
        [RTRIM] Without the trailing characters that match.
        [REPLACE_ALL] Replaces every occurrence.
        [REPLACE_FIRST] Replaces the first occurrence.
        [SHIFT_LEFT] Without the first characters.
        [SHIFT_RIGHT] With blanks in front.
        [STR_LEN] The number of characters before any trailing blanks.
        [TOUPPER] In upper case.
        [TOLOWER] In lower case.
        [ABS] Without its sign.
        [SIGN] -1, 0 or 1.
        [NEGATIVE] With the opposite sign.
        [TRUNC] The whole part.
        [FRAC] The decimals.
        [CEIL] The next whole number upwards.
        [FLOOR] The next whole number downwards.
        [ROUND] Rounded half away from zero.
        [SQRT] The square root.
        [MIN] The least.
        [MAX] The greatest.
        [DIV] The whole quotient that goes with MOD.
        [MOD] The remainder, which is never negative.
        [UNIT_CONVERSION] Converts between units of mass, length, volume or time.
        [ADD_TO_DATE] So many days later.
        [DATE_DIFF] The second date minus the first, in days.
        [DATECONV] Reads a date in a format such as 'DD.MM.YYYY', with '.'.
        [DATE_YEAR] YYYY.
        [DATE_HALFYEAR] 1 or 2.
        [DATE_QUARTER] YYYYQ.
        [DATE_QUARTER1] 1 to 4.
        [DATE_MONTH] YYYYMM.
        [DATE_MONTH2] 01 to 12.
        [DATE_WEEK] The ISO week, YYYYWW.
        [DATE_WEEKDAY] Monday to Sunday.
        [DATE_WEEKDAY1] 1 for Monday to 7 for Sunday.
        [DATE_FISCPER] The fiscal period, YYYYPPP.
        [DATE_FISCPER3] The posting period, 001 to 012.
        [DATE_FISCYEAR] The fiscal year.
        [FIRST_DAY_OF_MONTH] The first day of its month.
        [LAST_DAY_OF_MONTH] The last day of its month.
        [CALMONTH_FISCPER] The fiscal period of YYYYMM.
        [FISCPER_CALMONTH] The month of YYYYPPP.
        [FISCPER_FISCPER3] The PPP of YYYYPPP.
        [FISCPER_FISCYEAR] The YYYY of YYYYPPP.
        [MONTH_YEAR] The year of YYYYMM, or of a date.
        [MONTH_HALFYEAR] 1 or 2.
        [MONTH_QUARTER] YYYYQ.
        [MONTH_QUARTER1] 1 to 4.
        [MONTH2_HALFYEAR] 1 or 2, from MM or YYYYMM.
        [MONTH2_QUARTER1] 1 to 4, from MM or YYYYMM.
        [QUARTER_HALFYEAR] 1 or 2, from YYYYQ.
        [QUARTER_QUARTER1] The Q of YYYYQ.
        [QUARTER1_HALFYEAR] 1 or 2, from Q or YYYYQ.
        [QUARTER_YEAR] The year of YYYYQ.
        [WEEK_FIRST_DAY] The Monday of YYYYWW.
    }
