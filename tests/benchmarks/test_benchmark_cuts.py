"""The benchmark of cuts inside sentences."""

from benchmarks import cuts

WORDS = """The 3 det,old 3 amod,harbour 4 nsubj,closed 0 root,to 7 case,all 7 det,ships 4 obl,
because 11 mark,a 10 det,storm 11 nsubj,broke 4 advcl,the 15 det,outer 15 amod,
protective 15 amod,wall 11 obj"""
ROWS = [row.split() for row in WORDS.split(",")]
TEXT = " ".join(row[0] for row in ROWS)
CONLLU = f"# text = {TEXT}\n" + "".join(
    f"{index}\t{word}\t_\t_\t_\t_\t{head}\t{relation}\t_\t_\n"
    for index, (word, head, relation) in enumerate(ROWS, 1)
)


def test_a_cut_at_a_clause_is_told_from_one_inside_a_phrase():
    (tree,) = cuts.trees(CONLLU)
    assert len("Theold") in tree.in_phrase and len("Theoldharbour") not in tree.in_phrase
    assert min(tree.at_clause) == len("Theoldharbourclosedtoallships")
    good = {"cuts": 1, "at a clause, %": 100, "inside a phrase, %": 0}
    assert cuts.measure("en", [tree]) == {"max_length": good, "early clause": good}


def test_a_missing_treebank_is_named(tmp_path, capsys):
    assert cuts.main([str(tmp_path)]) == 1
    assert "en_gum-ud-test" in capsys.readouterr().err
