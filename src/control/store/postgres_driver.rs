//! PostgreSQL for `sqlx::Any`, without the startup parameter `extra_float_digits`.
//!
//! PgBouncer rejects that parameter by default. `Any` takes only a URL, which cannot turn it off, and
//! a driver must be a whole `sqlx::Database`. All but [`build_connect_options`] is delegation.

use std::{borrow::Cow, str::FromStr, sync::Once, time::Duration};

use futures::{future::BoxFuture, stream::BoxStream};
use log::LevelFilter;
use sqlx::{
    Arguments, Column, ColumnIndex, ConnectOptions, Connection, Database, Either, Encode, Error,
    PgConnection, Result, Row, SqlStr, Sqlite, Statement, Transaction, Type, Value, ValueRef,
    any::{AnyArguments, AnyConnectOptions, AnyQueryResult, AnyRow, AnyStatement, AnyTypeInfo},
    error::BoxDynError,
    postgres::{PgConnectOptions, PgQueryResult, PgTypeInfo},
};
use sqlx_core::{
    any::{AnyConnectionBackend, driver::AnyDriver},
    transaction::TransactionManager,
};
use url::Url;

pub(super) fn build_connect_options(url: &Url) -> Result<PgConnectOptions> {
    Ok(PgConnectOptions::from_url(url)?.extra_float_digits(None).disable_statement_logging())
}

pub(super) fn install_drivers() {
    static DRIVERS: [AnyDriver; 2] =
        [AnyDriver::without_migrate::<Sqlite>(), AnyDriver::without_migrate::<Driver>()];
    static INSTALL: Once = Once::new();
    // It fails only if a program that embeds this crate has installed its own drivers.
    INSTALL.call_once(|| drop(sqlx::any::install_drivers(&DRIVERS)));
}

#[derive(Debug)]
struct Driver;

impl Database for Driver {
    type Connection = DriverConnection;
    type TransactionManager = Self;
    type Row = Unused;
    type QueryResult = PgQueryResult;
    type Column = Unused;
    type TypeInfo = PgTypeInfo;
    type Value = Unused;
    type ValueRef<'r> = Unused;
    type Arguments = UnusedArguments;
    type ArgumentBuffer = ();
    type Statement = Unused;

    const NAME: &str = sqlx::Postgres::NAME;
    const URL_SCHEMES: &[&str] = sqlx::Postgres::URL_SCHEMES;
}

#[derive(Debug, Clone)]
struct DriverOptions(PgConnectOptions);

impl TryFrom<&AnyConnectOptions> for DriverOptions {
    type Error = Error;

    fn try_from(options: &AnyConnectOptions) -> Result<Self> {
        Self::from_url(&options.database_url)
    }
}

impl FromStr for DriverOptions {
    type Err = Error;

    fn from_str(url: &str) -> Result<Self> {
        Self::try_from(&url.parse()?)
    }
}

impl ConnectOptions for DriverOptions {
    type Connection = DriverConnection;

    fn from_url(url: &Url) -> Result<Self> {
        build_connect_options(url).map(Self)
    }

    async fn connect(&self) -> Result<DriverConnection> {
        self.0.connect().await.map(DriverConnection)
    }

    fn log_statements(self, level: LevelFilter) -> Self {
        Self(self.0.log_statements(level))
    }

    fn log_slow_statements(self, level: LevelFilter, duration: Duration) -> Self {
        Self(self.0.log_slow_statements(level, duration))
    }
}

#[derive(Debug)]
struct DriverConnection(PgConnection);

/// Implements methods by those of `PgConnection` as an `AnyConnectionBackend`.
macro_rules! delegate {
    ($(fn $name:ident(&mut self $(, $argument:ident: $type:ty)*) $(-> $output:ty)?;)+) => {$(
        fn $name(&mut self $(, $argument: $type)*) $(-> $output)? {
            AnyConnectionBackend::$name(&mut self.0 $(, $argument)*)
        }
    )+};
}

impl AnyConnectionBackend for DriverConnection {
    delegate! {
        fn ping(&mut self) -> BoxFuture<'_, Result<()>>;
        fn begin(&mut self, statement: Option<SqlStr>) -> BoxFuture<'_, Result<()>>;
        fn commit(&mut self) -> BoxFuture<'_, Result<()>>;
        fn rollback(&mut self) -> BoxFuture<'_, Result<()>>;
        fn start_rollback(&mut self);
        fn shrink_buffers(&mut self);
        fn flush(&mut self) -> BoxFuture<'_, Result<()>>;
        fn fetch_many(&mut self, query: SqlStr, persistent: bool, arguments: Option<AnyArguments>)
            -> BoxStream<'_, Result<Either<AnyQueryResult, AnyRow>>>;
        fn fetch_optional(&mut self, query: SqlStr, persistent: bool, arguments: Option<AnyArguments>)
            -> BoxFuture<'_, Result<Option<AnyRow>>>;
    }

    fn name(&self) -> &str {
        Driver::NAME
    }

    fn close(self: Box<Self>) -> BoxFuture<'static, Result<()>> {
        Box::pin(Connection::close(*self))
    }

    fn close_hard(self: Box<Self>) -> BoxFuture<'static, Result<()>> {
        Box::pin(Connection::close_hard(*self))
    }

    fn get_transaction_depth(&self) -> usize {
        self.0.get_transaction_depth()
    }

    fn should_flush(&self) -> bool {
        Connection::should_flush(self)
    }

    fn prepare_with<'c, 'q: 'c>(
        &'c mut self,
        sql: SqlStr,
        parameters: &[AnyTypeInfo],
    ) -> BoxFuture<'c, Result<AnyStatement>> {
        AnyConnectionBackend::prepare_with(&mut self.0, sql, parameters)
    }
}

impl Connection for DriverConnection {
    type Database = Driver;
    type Options = DriverOptions;

    delegate! {
        fn ping(&mut self) -> impl Future<Output = Result<()>> + Send + '_;
        fn flush(&mut self) -> impl Future<Output = Result<()>> + Send + '_;
        fn shrink_buffers(&mut self);
    }

    async fn close(self) -> Result<()> {
        Connection::close(self.0).await
    }

    async fn close_hard(self) -> Result<()> {
        Connection::close_hard(self.0).await
    }

    async fn begin(&mut self) -> Result<Transaction<'_, Driver>> {
        Transaction::begin(self, None).await
    }

    fn should_flush(&self) -> bool {
        Connection::should_flush(&self.0)
    }
}

impl TransactionManager for Driver {
    type Database = Self;

    async fn begin(connection: &mut DriverConnection, statement: Option<SqlStr>) -> Result<()> {
        AnyConnectionBackend::begin(connection, statement).await
    }

    async fn commit(connection: &mut DriverConnection) -> Result<()> {
        connection.commit().await
    }

    async fn rollback(connection: &mut DriverConnection) -> Result<()> {
        connection.rollback().await
    }

    fn start_rollback(connection: &mut DriverConnection) {
        connection.start_rollback();
    }

    fn get_transaction_depth(connection: &DriverConnection) -> usize {
        connection.get_transaction_depth()
    }
}

/// `Any` has its own rows, values and statements, so the driver's are never constructed.
#[derive(Debug, Clone, Copy)]
enum Unused {}

/// Implements methods of [`Unused`].
macro_rules! uninhabited {
    ($(fn $name:ident() -> $output:ty;)+) => {$(
        fn $name(&self) -> $output {
            match *self {}
        }
    )+};
}

impl Row for Unused {
    type Database = Driver;

    uninhabited! { fn columns() -> &[Self]; }

    fn try_get_raw<I: ColumnIndex<Self>>(&self, _: I) -> Result<Self> {
        match *self {}
    }
}

impl Column for Unused {
    type Database = Driver;

    uninhabited! { fn ordinal() -> usize; fn name() -> &str; fn type_info() -> &PgTypeInfo; }
}

impl Value for Unused {
    type Database = Driver;

    uninhabited! { fn as_ref() -> Self; fn type_info() -> Cow<'_, PgTypeInfo>; fn is_null() -> bool; }
}

impl ValueRef<'_> for Unused {
    type Database = Driver;

    uninhabited! { fn to_owned() -> Self; fn type_info() -> Cow<'_, PgTypeInfo>; fn is_null() -> bool; }
}

impl Statement for Unused {
    type Database = Driver;

    sqlx_core::impl_statement_query!(UnusedArguments);
    uninhabited! {
        fn sql() -> &SqlStr;
        fn parameters() -> Option<Either<&[PgTypeInfo], usize>>;
        fn columns() -> &[Self];
    }

    fn into_sql(self) -> SqlStr {
        match self {}
    }
}

#[derive(Default)]
struct UnusedArguments;

impl Arguments for UnusedArguments {
    type Database = Driver;

    fn reserve(&mut self, _: usize, _: usize) {}

    fn add<'t, T: Encode<'t, Driver> + Type<Driver>>(&mut self, _: T) -> Result<(), BoxDynError> {
        Err("bind arguments through sqlx::Any".into())
    }

    fn len(&self) -> usize {
        0
    }
}
