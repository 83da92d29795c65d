- name: lookup
  title: Pick rows by their numbers
  adds:
    - Tensor lookup(Tensor table, Ints rows)
  hints:
    - Row i of the result is row rows[i] of the table.
    - cat of narrows would do. Or make the result, and copy each row in as you did in cat.
  mistakes:
    - what: picks row i
      replace: table.data().narrow(0, rows[i], 1)
      with: table.data().narrow(0, i, 1)
      says: row rows[i] of the table

- name: scatter
  title: Send their gradients home
  hints:
    - The rule starts from zeros in the shape of the table.
    - For each i, add row i of the gradient to row rows[i]. Add, because a row may come twice.
  mistakes:
    - what: overwrites a repeated row
      replace: grad.narrow(0, i, 1), std::plus()
      with: grad.narrow(0, i, 1), [](double, double x) { return x; }
      says: add up, or overwrite
    - what: sends row i to row i
      replace: whole.narrow(0, rows[i], 1)
      with: whole.narrow(0, i, 1)
      says: belongs to row rows[i]
    - what: captures the rows by reference
      replace: "[=](const Array& grad)"
      with: "[=, &rows](const Array& grad)"
      says: Capture it by value
