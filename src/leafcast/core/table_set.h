#pragma once

namespace leafcast {

/// A base class that gives for_each_table() to a struct of tables, whether it is const or not. The
/// struct must have their count in `kTables`, and a static `with_tables(self, use)` that passes
/// them all to `use` in their stored order.
template <class Tables>
struct TableSet {
    template <class Visit>
    void for_each_table(Visit&& visit) {
        visit_tables(static_cast<Tables&>(*this), visit);
    }
    template <class Visit>
    void for_each_table(Visit&& visit) const {
        visit_tables(static_cast<const Tables&>(*this), visit);
    }

private:
    template <class Self, class Visit>
    static void visit_tables(Self& self, Visit& visit) {
        Tables::with_tables(self, [&](auto&... tables) {
            static_assert(sizeof...(tables) == Tables::kTables);
            (visit(tables), ...);
        });
    }
};

/// A set of spans over a set of the same tables that are held in vectors.
template <class View, class Tables>
View view_of(const Tables& tables) {
    View view;
    Tables::with_tables(tables, [&](const auto&... from) {
        View::with_tables(view, [&](auto&... to) { ((to = from), ...); });
    });
    if constexpr (requires { view.settings; }) view.settings = tables.settings;
    return view;
}

}  // namespace leafcast
