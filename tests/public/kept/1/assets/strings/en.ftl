language-name = English
keys = { $count ->
    [one] { $count } key
   *[other] { NUMBER($count, maximumFractionDigits: 1) } keys
}
