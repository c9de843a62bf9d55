from streamlit.testing.v1 import AppTest


def arranging():
    import streamlit as st

    from dashboard.tabs.play.setup.tables import arrange_tables

    names = {player: f"Pupil {player}" for player in range(1, 11)}
    st.session_state.tables = arrange_tables(names, "tables", st.session_state.apart, "group")


def test_tables_are_made_again_for_a_new_pair_to_keep_apart():
    app = AppTest.from_function(arranging, default_timeout=120)
    app.session_state.language, app.session_state.apart = "en", []
    pair = app.run().session_state.tables[0][:2]
    app.session_state.apart = [tuple(pair)]
    assert not any(set(pair) <= set(table) for table in app.run().session_state.tables)
